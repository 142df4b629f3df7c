import { randomUUID } from 'node:crypto';
import type { Recording } from '@forerun/engine';
import { diceOf, times } from '../dice';
import { JOBS } from '../jobs';
import type { Job } from '../jobs/job';
import { OPERATIONS } from '../systems/operations';
import type { RecordStore } from '../systems/records';
import { latencyMs } from '../systems/services';
import { decide, type Seen } from './decide';
import { SIMULATED } from './simulated-model';

const REHEARSALS_PER_JOB = 120;

/** A run of the simulated agent straight against the data, with its waits written down rather than waited out. */
export function rehearse(records: RecordStore, job: Job, seed: number): Recording {
  const dataset = randomUUID();
  const history: Seen[] = [];
  let now = Date.now();
  const messages: Recording['messages'] = [{ role: 'user', content: job.prompt(diceOf(seed)), timestamp: now }];
  for (;;) {
    const { thinkMs, calls, text } = decide(job, seed, history);
    const asked = (now += thinkMs);
    const step = calls.map((call, index) => ({ ...call, id: `call_${history.length + index}` }));
    const tool_calls = step.map(({ id, tool, args }) => ({
      id,
      type: 'function' as const,
      function: { name: tool, arguments: JSON.stringify(args) },
    }));
    messages.push({ role: 'assistant', content: text, timestamp: asked, ...(step.length && { tool_calls }) });
    if (!step.length) break;
    for (const { id, tool, args } of step) {
      const result = OPERATIONS[tool].answer(records.primary(dataset), args);
      const timestamp = asked + latencyMs(seed, tool, args);
      now = Math.max(now, timestamp);
      history.push({ tool, args, result });
      messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result), timestamp });
    }
  }
  records.forget(dataset);
  return { id: `rehearsal-${seed}`, agent: SIMULATED, messages };
}

/** What a first start learns from. The seeds are negative, so no race repeats one. */
export const rehearsals = (records: RecordStore): Recording[] =>
  times(REHEARSALS_PER_JOB, (round) =>
    Object.values(JOBS).map((job, place, all) => rehearse(records, job, -1 - round * all.length - place)),
  ).flat();
