import { classifyInboundRequest } from '@modelcontextprotocol/server';
import { metaOf, VERSION_KEY } from '../../connectors/mcp/message';
import { mismatchedHeader } from './mirrored-headers';
import type { Visit } from './visit';

const STATELESS_VERSION = '2026-07-28';
const MAX_BATCH = 100;
const PARSE_ERROR = -32700;
const HEADER_MISMATCH = -32020;
const UNSUPPORTED_VERSION = -32022;

/** Answers a POST that Streamable HTTP does not allow, where no upstream on HTTP will judge it. */
export function refuseMalformed(visit: Visit, inputSchema: unknown): Response | undefined {
  const { messages, single, request } = visit;
  if (!/^application\/json\b/i.test(visit.header('content-type') ?? ''))
    return visit.refuse(415, 'Content-Type must be application/json.');
  if (!messages.length) return visit.refuse(400, 'The body is not a JSON-RPC message.', PARSE_ERROR);
  if (messages.length > MAX_BATCH) return visit.refuse(400, `A batch may hold ${MAX_BATCH} messages at most.`);
  const outcome = classifyInboundRequest({
    httpMethod: 'POST',
    protocolVersionHeader: visit.header('mcp-protocol-version'),
    mcpMethodHeader: visit.header('mcp-method'),
    body: single ?? messages,
  });
  if (outcome.kind === 'reject') return visit.refuse(outcome.httpStatus, outcome.message, outcome.code, outcome.data);
  if (!visit.isStateless || !request) return undefined;

  const requested = metaOf(request)[VERSION_KEY];
  if (requested !== STATELESS_VERSION) {
    return visit.refuse(400, 'Unsupported protocol version', UNSUPPORTED_VERSION, {
      supported: [STATELESS_VERSION],
      requested,
    });
  }
  const wrong = mismatchedHeader(request, inputSchema, visit.c.env.incoming.headers);
  return wrong
    ? visit.refuse(400, `The ${wrong} header is missing, or disagrees with the body.`, HEADER_MISMATCH)
    : undefined;
}
