import type { IncomingMessage, ServerResponse } from 'node:http';
import { packageRoot } from '../paths';

/** The screens, from the Next build that ships beside the server. */
export async function startPages() {
  process.env.NEXT_TELEMETRY_DISABLED = '1';
  const { default: next } = await import('next');
  const app = next({ dir: packageRoot, dev: false });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request: IncomingMessage, response: ServerResponse) => handle(request, response);
}
