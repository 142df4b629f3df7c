import { z } from 'zod';
import { ServerError } from '../errors';
import { DAY } from '../store/stats/range';

const MAX_SPAN_MS = 3660 * DAY;
const time = z.number().min(0).max(8e15);
const name = z.string().max(4096);

/** The range is from `from` until `to`. `to` defaults to now, and `from` to `lastMs` before it. */
export const statsInput = z.object({
  projectId: z.string(),
  from: time.optional(),
  to: time.optional(),
  lastMs: z.number().positive().default(DAY),
  agent: name.optional(),
  tool: name.optional(),
});

export function filterOf({ to = Date.now(), lastMs, from = to - lastMs, agent, tool }: z.output<typeof statsInput>) {
  if (from >= to) throw new ServerError('BAD_REQUEST', 'The range must begin before it ends.');
  if (to - from > MAX_SPAN_MS) throw new ServerError('BAD_REQUEST', 'A range may span ten years at most.');
  return { from, to, agent, tool };
}
