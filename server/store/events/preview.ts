import type { SessionEvent } from '@forerun/engine/events';

const PAYLOADS = ['args', 'result', 'text'] as const;
const MAX_INLINE_LENGTH = 400;
const PREVIEW_LENGTH = 200;

type Payload = (typeof PAYLOADS)[number];
type Clipped = Partial<Record<Payload, string>>;

/** A large payload is left out, and its beginning is in `clipped`. */
export type StoredEvent = SessionEvent & { seq: number; clipped?: Clipped };

/** What every event of a session has in common, and is stored once. */
export type Identity = Pick<SessionEvent, 'sessionId' | 'sessionKey' | 'agent'>;

/** Never ends on half a character. */
export const clip = (text: string, length: number) =>
  text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');

export function encodeEvent({ sessionId, sessionKey, agent, ...own }: SessionEvent) {
  const whole = JSON.stringify(own);
  if (whole.length <= MAX_INLINE_LENGTH) return { preview: whole, body: null };

  const preview: Partial<Record<Payload, unknown>> & { at: number; clipped?: Clipped } = own;
  for (const payload of PAYLOADS) {
    const value = preview[payload];
    const text = typeof value === 'string' ? value : JSON.stringify(value ?? null);
    if (text.length <= MAX_INLINE_LENGTH) continue;
    preview[payload] = undefined;
    preview.clipped = { ...preview.clipped, [payload]: clip(text, PREVIEW_LENGTH) };
  }
  return preview.clipped ? { preview: JSON.stringify(preview), body: whole } : { preview: whole, body: null };
}

export const decodeEvent = (json: string, seq: number, { sessionId, sessionKey, agent }: Identity): StoredEvent =>
  Object.assign(JSON.parse(json) as SessionEvent, { seq, sessionId, sessionKey, agent });
