/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // `npm test` checks types; repeating that here would slow every first start.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  outputFileTracingRoot: import.meta.dirname,
  // The server holds the API and answers it itself, so no page needs a server's dependencies traced.
  outputFileTracingExcludes: { '*': ['**/*'] },
  experimental: { serverMinification: false, optimizePackageImports: ['radix-ui'] },
};
