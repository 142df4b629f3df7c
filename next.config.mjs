/** @type {import('next').NextConfig} */
export default {
  // Every screen gets its data over tRPC, so pages are plain files in out/, and no Next server need run.
  output: 'export',
  // `npm test` checks types; repeating that here would slow every first start.
  typescript: { ignoreBuildErrors: true },
  outputFileTracingRoot: import.meta.dirname,
  experimental: { serverMinification: false },
};
