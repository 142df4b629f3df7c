import { isRecord } from '../json';

/** What a call's end says about whoever answered it. */
export type Verdict =
  | { kind: 'fine' }
  /** It was cancelled, or the request itself was wrong: no sign either way. */
  | { kind: 'neutral' }
  | { kind: 'overloaded'; cause: string; retryAfterMs?: number }
  | { kind: 'slow' | 'failed'; cause: string };

export function verdictOnError(error: unknown): Verdict {
  const { status, statusCode, retryAfterMs } = isRecord(error) ? error : ({} as Record<string, unknown>);
  const code = Number(status ?? statusCode);
  if (code === 429 || code === 503) {
    const asked = typeof retryAfterMs === 'number' && retryAfterMs > 0 ? retryAfterMs : undefined;
    return { kind: 'overloaded', cause: `it answered ${code}`, retryAfterMs: asked };
  }
  // A wrong guess often names something that does not exist.
  return [400, 404, 409, 410, 422].includes(code)
    ? { kind: 'neutral' }
    : { kind: 'failed', cause: 'its calls are failing' };
}
