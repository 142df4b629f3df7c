import { DISCARD_REASONS, SKIP_REASONS, type SessionEvent, type SessionEventBody } from '@forerun/engine/events';

const TOOLS = 40;
const AGENTS = 4;
export const CALLS_PER_SESSION = 10;

interface Shape {
  sessions: number;
  /** Sessions start evenly between these times. */
  from: number;
  to: number;
  seed?: number;
}

/** Synthetic events in time order, with payloads of a few hundred bytes and every outcome. One seed, one result. */
export function traffic({ sessions, from, to, seed = 1 }: Shape): SessionEvent[] {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!;
  const events: SessionEvent[] = [];

  for (let index = 0; index < sessions; index++) {
    const sessionKey = `${seed}-${index}`;
    const identity = { sessionKey, sessionId: `session-${sessionKey}`, agent: `agent-${index % AGENTS}` };
    let at = from + ((to - from) * index) / sessions;
    const emit = (body: SessionEventBody) => events.push({ ...body, ...identity, at });
    const control = random() < 0.05;
    emit({ type: 'session.started', principal: `customer-${index % 997}`, control });
    emit({ type: 'message', role: 'user', text: `Where is my order ${index}? It should have come last week.` });

    for (let step = 0; step < CALLS_PER_SESSION; step++) {
      const tool = `tool_${Math.floor(random() * TOOLS)}`;
      const args = { id: `ORD-${index}-${step}` };
      const call = { callId: `c${step}`, tool, readOnly: true };
      const guess = { speculationId: `${sessionKey}-${step}`, kind: 'tool', trigger: 'prediction', tool } as const;
      const draw = control ? 1 : random();
      const [launched, hit] = [draw < 0.75, draw < 0.6];
      const cause = launched ? pick(DISCARD_REASONS) : pick(SKIP_REASONS);
      const toolMs = 50 * 60 ** random();
      const [durationMs, savedMs] = hit ? [0, toolMs] : [toolMs, 0];

      if (launched) emit({ type: 'speculation.launched', ...guess, args, probability: 0.9 });
      else if (!control)
        emit({
          type: 'speculation.skipped',
          tool,
          args,
          probability: 0.5,
          reason: pick(SKIP_REASONS),
          detail: 'Skipped.',
        });
      at += 2000 + 2000 * random();
      emit({ type: 'call.started', ...call, args });
      if (hit) emit({ type: 'speculation.committed', ...guess, how: 'ready', takenBy: call.callId, savedMs });
      else if (launched) emit({ type: 'speculation.discarded', ...guess, reason: pick(DISCARD_REASONS), cost: 0 });
      at += durationMs;
      const outdatedBy = cause === 'outdated-by-write' ? { tool: 'write_0', sessionId: 'other' } : undefined;
      const served = hit ? { speculationId: guess.speculationId } : { miss: { cause, outdatedBy } };
      emit({ type: 'call.ended', ...call, durationMs, result: { ...args, note: 'shipped '.repeat(25) }, ...served });
      emit({ type: 'step.ended', callId: call.callId, tool, waitedMs: durationMs, savedMs });
    }
    emit({ type: 'session.ended', cause: 'ended' });
  }
  return events.sort((a, b) => a.at - b.at);
}
