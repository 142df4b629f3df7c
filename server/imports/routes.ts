import type { ReadableStream } from 'node:stream/web';
import { Hono } from 'hono';
import { type KeyEnv, requireKey, requireRole } from '../access';
import { refusalOf, ServerError, STATUS_OF } from '../errors';
import { readBytes } from '../http/body';
import type { AppEnv } from '../http/env';
import { log } from '../log';
import type { Runtime } from '../runtime';
import { LIMITS, MB } from './limits';
import type { Encoding } from './otlp/request';

const ENCODINGS = new Map<string, Encoding>([
  ['application/json', 'json'],
  ['application/x-protobuf', 'protobuf'],
]);

/** The body in pieces, refused as soon as it is known to pass `maxBytes`. Stopping early keeps the connection. */
async function* bodyOf({ headers, body }: Request, maxBytes: number) {
  const tooLarge = () => new ServerError('PAYLOAD_TOO_LARGE', `The body may hold at most ${maxBytes / MB} MB.`);
  if (Number(headers.get('content-length')) > maxBytes) throw tooLarge();
  let size = 0;
  for await (const chunk of (body as ReadableStream<Uint8Array> | null)?.values({ preventCancel: true }) ?? []) {
    if ((size += chunk.length) > maxBytes) throw tooLarge();
    yield chunk;
  }
}

/** A browser reads no answer until it has sent everything, so the rest of a refused file is taken and dropped. */
async function dropRest(request: Request) {
  const rest = bodyOf(request, LIMITS.fileBytes);
  while (!(await rest.next()).done);
}

const otlpRoutes = new Hono<KeyEnv>()
  .post('/v1/traces', requireKey('ingest'), async (c) => {
    const encoding = ENCODINGS.get(c.req.header('content-type')?.split(';')[0]?.trim().toLowerCase() ?? '');
    if (!encoding || !/^(gzip|identity|)$/i.test(c.req.header('content-encoding') ?? '')) {
      throw new ServerError(
        'UNSUPPORTED_MEDIA_TYPE',
        'Send application/x-protobuf or application/json, plain or gzipped.',
      );
    }
    const rejected = await c.var.services.imports.receiveSpans(
      c.var.key.projectId,
      () => readBytes(c.env, LIMITS.otlpBytes),
      encoding,
    );
    const answer = rejected.rejectedSpans ? { partialSuccess: rejected } : {};
    if (encoding === 'json') return c.json(answer);
    const { encodeAnswer } = await import('./otlp/protobuf');
    return c.body(encodeAnswer('Response', answer), 200, { 'content-type': 'application/x-protobuf' });
  })
  // OTLP answers a failure with a Status in the request's encoding. Exporters retry on 429 and 503, and not on 500.
  .onError(async (error, c) => {
    const { code, message } =
      refusalOf(error) ?? new ServerError('SERVICE_UNAVAILABLE', 'The spans could not be stored.');
    if (!refusalOf(error)) log.error(error, message);
    if (code === 'TOO_MANY_REQUESTS') c.header('retry-after', '1');
    if (!c.req.header('content-type')?.includes('protobuf')) return c.json({ message }, STATUS_OF[code]);
    const { encodeAnswer } = await import('./otlp/protobuf');
    return c.body(encodeAnswer('Status', { message }), STATUS_OF[code], { 'content-type': 'application/x-protobuf' });
  });

export const importRoutes = (_runtime: Runtime) =>
  new Hono<AppEnv>()
    .route('/', otlpRoutes)
    .post('/api/imports/:projectId/files', requireRole('operator'), async (c) => {
      const name = (c.req.query('name') ?? '').replace(/\p{Cc}/gu, '').slice(-200) || 'upload';
      const { raw } = c.req;
      const upload = {
        projectId: c.req.param('projectId'),
        name,
        body: bodyOf(raw, LIMITS.fileBytes),
        signal: raw.signal,
      };
      try {
        return c.json(await c.var.services.imports.receiveFile(upload));
      } catch (error) {
        if (refusalOf(error)?.code === 'PAYLOAD_TOO_LARGE') c.header('connection', 'close');
        else await dropRest(raw).catch(() => {});
        throw raw.signal.aborted ? new ServerError('BAD_REQUEST', 'The upload was cancelled.') : error;
      }
    });
