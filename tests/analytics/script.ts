import type { SessionEvent } from '@forerun/engine/events';

/** Writes one session's events by hand. Each call takes the time at which it happens, and returns the new events. */
export function script(sessionKey: string, identity: { sessionId?: string; agent?: string } = {}) {
  const at = (at: number, ...bodies: object[]) =>
    bodies.map((body) => ({ sessionId: sessionKey, ...identity, sessionKey, at, ...body }) as SessionEvent);
  const guess = (speculationId: string, tool: string) => ({ speculationId, kind: 'tool', trigger: 'prediction', tool });

  return {
    at,
    start: (time: number, more = {}) => at(time, { type: 'session.started', control: false, ...more }),
    say: (time: number, text: string) => at(time, { type: 'message', role: 'user', text }),
    launch: (time: number, id: string, tool = 'read') =>
      at(time, { type: 'speculation.launched', ...guess(id, tool), probability: 0.9 }),
    commit: (time: number, id: string, tool = 'read') =>
      at(time, { type: 'speculation.committed', ...guess(id, tool), how: 'ready', takenBy: 'c', savedMs: 1000 }),
    discard: (time: number, id: string, tool = 'read', more = {}) =>
      at(time, { type: 'speculation.discarded', ...guess(id, tool), reason: 'mispredicted', cost: 0, ...more }),
    read: (time: number, { tool = 'read', durationMs = 0, savedMs = 0, ...more }: Record<string, any> = {}) =>
      at(
        time,
        { type: 'call.ended', callId: 'c', tool, readOnly: true, durationMs, ...more },
        { type: 'step.ended', callId: 'c', tool, waitedMs: durationMs, savedMs },
      ),
    end: (time: number) => at(time, { type: 'session.ended', cause: 'ended' }),
  };
}
