import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { compress } from 'hono/compress';
import { ServerError } from '../errors';
import { packageRoot } from '../paths';

/** The screens are client components, so Next exports them as files and its own server need not be in memory. */
export function createScreens(root = join(packageRoot, 'out')) {
  const notFound = join(root, '404.html');
  if (!existsSync(notFound))
    throw new ServerError('NOT_FOUND', 'The screens have not been built. Run `npm run build`.');
  const notFoundPage = readFileSync(notFound, 'utf8');
  const fileOf = (path: string) => (extname(path) ? path : `${path.replace(/\/$/, '') || '/index'}.html`);

  return new Hono()
    .use(compress(), async (c, next) => {
      await next();
      // These have their content's hash in their names. A page must never outlive them.
      const isLasting = c.res.ok && c.req.path.startsWith('/_next/static/');
      c.header('Cache-Control', isLasting ? 'public, max-age=31536000, immutable' : 'no-cache');
    })
    .get('*', serveStatic({ root, rewriteRequestPath: fileOf }))
    .notFound((c) => c.html(notFoundPage, 404));
}
