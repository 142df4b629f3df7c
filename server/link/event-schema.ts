import { DISCARD_REASONS, SKIP_REASONS, type EngineEvent } from '@forerun/engine';
import { z } from 'zod';

const LATEST_TIME = Date.UTC(2200, 0);

// Plain JavaScript hands the engine numeric ids.
const name = z.union([z.string().max(4096), z.number().transform(String)]);
const optionalName = name.nullish().transform((given) => given ?? undefined);
const text = z.string().optional();
const flag = z.boolean();
// A difference of two times can fall a rounding error below zero.
const amount = z.number().min(-1).max(1e12);
const at = z.number().min(0).max(LATEST_TIME);
const writeRef = z.object({ tool: name, sessionId: name.optional() }).optional();
const explanation = z.object({ reasons: z.array(z.string()), origins: z.record(z.string(), z.string()) }).optional();
const guess = { tool: name, probability: z.number(), explanation };
const call = { callId: name, tool: name };
const speculation = {
  speculationId: name,
  kind: z.enum(['tool', 'model']),
  trigger: z.enum(['prediction', 'stream']),
  tool: name,
};

export const breakerState = z.enum(['closed', 'cautious', 'open', 'probing']);

const miss = z.object({
  cause: z.enum([...SKIP_REASONS, ...DISCARD_REASONS, 'wrong-arguments', 'not-predicted']),
  nearest: z.looseObject(guess).optional(),
  outdatedBy: writeRef,
  wouldSaveMs: amount.optional(),
});

// Loose, so that payloads pass without being walked.
const ofEngine = <Type extends EngineEvent['type'], Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.looseObject({ type: z.literal(type), at, ...shape });

const ofSession = <Type extends EngineEvent['type'], Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  ofEngine(type, { sessionId: name, sessionKey: name, agent: optionalName, ...shape });

/** An event from another process. One bad number in it would spoil a sum for good. */
const eventSchema: z.ZodType<EngineEvent> = z.discriminatedUnion('type', [
  ofSession('session.started', { principal: optionalName, control: flag }),
  ofSession('session.ended', { cause: z.enum(['ended', 'idle', 'closed']) }),
  ofSession('message', { role: z.enum(['user', 'assistant']), text }),
  ofSession('think.started', { thinkId: name }),
  ofSession('think.ended', { thinkId: name, durationMs: amount, failed: flag, speculationId: name.optional() }),
  ofSession('call.started', { ...call, readOnly: flag }),
  ofSession('call.ended', {
    ...call,
    readOnly: flag,
    durationMs: amount,
    speculationId: name.optional(),
    error: text,
    miss: miss.optional(),
  }),
  ofSession('step.ended', { ...call, waitedMs: amount, savedMs: amount }),
  ofSession('speculation.launched', { ...speculation, ...guess, parentId: name.optional() }),
  ofSession('speculation.ready', { ...speculation, durationMs: amount }),
  ofSession('speculation.committed', {
    ...speculation,
    how: z.enum(['ready', 'joined']),
    takenBy: name,
    savedMs: amount,
  }),
  ofSession('speculation.discarded', {
    ...speculation,
    reason: z.enum(DISCARD_REASONS),
    detail: text,
    outdatedBy: writeRef,
    cost: amount,
    tokens: amount.optional(),
  }),
  ofSession('speculation.skipped', { ...guess, reason: z.enum(SKIP_REASONS), detail: z.string() }),
  ofSession('audit.checked', { speculationId: name, tool: name, differed: flag, cost: amount }),
  ofEngine('breaker.changed', {
    level: z.enum(['tool', 'upstream', 'model']),
    name,
    state: breakerState,
    cause: z.string(),
  }),
  ofEngine('fault', { where: z.string(), message: z.string() }),
]);

/** Leaves out the sessions that hold a malformed event, so that one of them does not cost the others their batch. */
export function siftEvents(candidates: { sessionKey?: unknown }[]) {
  const results = candidates.map((candidate) => eventSchema.safeParse(candidate));
  const spoiled = new Set(candidates.filter((_, index) => results[index]?.error).map(({ sessionKey }) => sessionKey));
  const events = results.flatMap(({ data }) => (data && !spoiled.has(data.sessionKey) ? [data] : []));
  const error = results.find((result) => result.error)?.error;
  return { events, refused: candidates.length - events.length, reason: error && z.prettifyError(error) };
}
