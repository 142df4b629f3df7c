// The stdio gateway loads this before anything else, so it imports nothing heavy.
import { randomUUID } from 'node:crypto';
import { isRecord } from '@forerun/engine/events';

export type Id = string | number;
export type Fields = Record<string, unknown>;

/** A JSON-RPC message, as loosely as a relay needs to know it. */
export interface Message {
  id?: Id | null;
  method?: string;
  params?: Fields;
  result?: Fields;
  error?: { code: number; message: string; data?: unknown };
}

export type Request = Message & { id: Id; method: string };

/** A response. Its `text` is kept, since writing it anew would round large integers. */
export interface Reply {
  message: Message;
  text?: string;
}

export const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
export const INTERNAL_ERROR = -32603;
export const INVALID_REQUEST = -32600;

export const isRequest = (message: Message): message is Request =>
  typeof message.method === 'string' && (typeof message.id === 'string' || typeof message.id === 'number');
export const isResponse = (message: Message) => message.method === undefined && message.id != null;
export const metaOf = ({ params }: Message): Fields => (isRecord(params?._meta) ? params._meta : {});

/** Revision 2026-07-28 has no handshake: each request names its revision. */
export const isStateless = (message: Message) => VERSION_KEY in metaOf(message);

const STRING = String.raw`"[^"\\]*(?:\\[^]?[^"\\]*)*"?`;
const STRING_OR_NOT_FINITE = new RegExp(`${STRING}|NaN|Infinity`, 'g');

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Python writes and reads these, and a reply that went unread would leave its call open for ever.
    return JSON.parse(text.replace(STRING_OR_NOT_FINITE, (token) => (token.startsWith('"') ? token : '1e999')));
  }
}

/** The messages in a text: one, those of a batch, or none if it is not JSON. */
export function messagesOf(text: string): { messages: Message[]; single?: Message } {
  try {
    const parsed = parse(text);
    if (isRecord(parsed)) return { messages: [parsed], single: parsed };
    return { messages: Array.isArray(parsed) ? parsed.filter(isRecord) : [] };
  } catch {
    return { messages: [] };
  }
}

export const serialise = (message: Message) => JSON.stringify({ jsonrpc: '2.0', ...message });
export const failure = (id: Id | null | undefined, message: string, code = INTERNAL_ERROR) =>
  serialise({ id: id ?? null, error: { code, message } });
export const cancellation = (requestId: Id) => serialise({ method: 'notifications/cancelled', params: { requestId } });

/** Starts the id of each request that Forerun makes itself. No client can have chosen it. */
export const OWN_ID = `forerun-${randomUUID().replaceAll('-', '')}-`;
let sent = 0;
export const nextOwnId = () => OWN_ID + ++sent;

/** `text` with a unique string id exchanged for another, and not a byte else changed. */
export const withId = (text: string, from: unknown, to: unknown) =>
  text.replaceAll(JSON.stringify(from), () => JSON.stringify(to));

const STRING_OR_LONG_NUMBER = new RegExp(String.raw`${STRING}|-?\d[\d.eE+-]{15,}`, 'g');
const MARKED_NUMBER = new RegExp(`"${OWN_ID}number:([^"]+)"`, 'g');

/** Changes a message's text, carrying long numbers across as they were written. */
export function rewrite(text: string, edit: (message: Message) => void): string {
  const mark = (token: string) => (token.startsWith('"') ? token : `"${OWN_ID}number:${token}"`);
  const message = JSON.parse(text.replace(STRING_OR_LONG_NUMBER, mark)) as Message;
  edit(message);
  return JSON.stringify(message).replace(MARKED_NUMBER, '$1');
}
