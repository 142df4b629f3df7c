import type { ReplySummary } from '../api';
import { runAheadBar } from '../schedule/model-gate';
import type { Candidate } from './candidate';
import type { SessionContext } from './context';
import type { ModelRequest } from './early-turn';
import { Future } from './future';
import { expectedCalls, hurriedStep, isHurried, keysOf, wholeStep, type NextStep } from './next-step';
import type { Outlook } from './outlook';
import { MISPREDICTED, type Discard } from './speculation';
import type { ToolSpeculation } from './tool-speculation';

const LOOK_AHEAD_STEPS = 2;
/** A call that is next on a predicted history yields to one that is next now, but goes before those for later steps. */
const URGENCY_AHEAD = 0.3;
/** A turn that has outlasted its usual time is expected to take this share of it more. */
const OVERDUE_SHARE = 0.4;

/** A history, real or predicted, and how far the model has got with it. */
export interface Position {
  outlook: Outlook;
  /** Absent where the model cannot be run ahead. */
  request?: ModelRequest;
  askedAt?: number;
  reply?: ReplySummary;
  parentId?: string;
}

/** The likeliest steps from the present on, each built on the speculative results of the one before. */
export class Path {
  readonly futures: Future[] = [];

  constructor(
    private readonly session: SessionContext,
    private readonly wake: () => void,
  ) {}

  dropFrom(depth: number, discard: Discard): void {
    for (const future of this.futures.splice(depth)) future.drop(discard);
  }

  /**
   * Goes as far as results are in, and starts up to `runAhead` of the model's turns on the way.
   * Returns the calls expected along it, each with the probability of the whole way there.
   */
  extend(
    present: Position,
    runAhead: number,
    speculationFor: (key: string) => ToolSpeculation | undefined,
  ): Candidate[] {
    const { core } = this.session;
    const { threshold } = core.policy;
    const expected: Candidate[] = [];
    let here = present;
    let probability = 1;
    let leadMs = 0;
    for (let depth = 0; depth < Math.max(runAhead, LOOK_AHEAD_STEPS); depth++) {
      const whole = here.request && depth < runAhead ? wholeStep(here.outlook, here.reply) : undefined;
      const runsAhead = whole !== undefined && probability * whole.probability >= runAheadBar(threshold);
      const step = runsAhead || (whole && here.reply) ? whole : hurriedStep(core, here.outlook);
      const future = this.futures[depth];
      const undone = future?.undone ?? (here.reply && !future?.follows(keysOf(step)) ? MISPREDICTED : undefined);
      if (undone) this.dropFrom(depth, undone);
      probability *= step.probability;
      if (!step.calls.length || (!runsAhead && probability < threshold)) break;

      // Everything beyond waits for these calls, so they are wanted now.
      const { parentId } = here;
      for (const call of step.calls)
        expected.push({ ...call, parentId, probability, nextProbability: 1, notBefore: -Infinity });
      const next = this.#futureAt(depth, here.outlook, step, speculationFor, runsAhead);
      if (!next) break;
      leadMs = Math.max(leadMs, this.#thinkLeftMs(here));
      if (runsAhead && here.request) next.runAhead(here.request, { probability, leadMs });
      // With time to spare, the calls after it wait until it has come true, and waste less.
      const isUrgent =
        step === whole ||
        isHurried(core, here.outlook, 1) ||
        isHurried(core, next.outlook, expectedCalls(next.outlook));
      if (!isUrgent) break;
      here = next.positionAfter(runsAhead ? here.request : undefined);
      for (const call of here.outlook.candidates) {
        expected.push({
          ...call,
          parentId: here.parentId,
          probability: probability * call.probability,
          nextProbability: URGENCY_AHEAD * probability * call.nextProbability,
          notBefore: -Infinity,
        });
      }
    }
    return expected;
  }

  #thinkLeftMs({ outlook, askedAt, reply }: Position): number {
    const { now, speed } = this.session;
    const { thinkMs } = outlook.forecast;
    return reply ? 0 : Math.max(thinkMs - speed * (now - (askedAt ?? now)), OVERDUE_SHARE * thinkMs);
  }

  #futureAt(
    depth: number,
    before: Outlook,
    step: NextStep,
    speculationFor: (key: string) => ToolSpeculation | undefined,
    runsAhead: boolean,
  ): Future | undefined {
    if (this.futures[depth]?.follows(keysOf(step))) return this.futures[depth];
    // A result is served once, so it cannot stand for the same call made twice.
    const used = new Set(this.futures.slice(0, depth).flatMap((future) => future.parents));
    const parents = new Set(step.calls.flatMap((call) => speculationFor(call.key) ?? []));
    const ready = [...parents].filter(
      (parent) => parent.result?.outcome.ended === 'well' && !parent.discarded && !used.has(parent),
    );
    if (ready.length < step.calls.length) return undefined;
    this.dropFrom(depth, MISPREDICTED);
    return (this.futures[depth] = new Future(this.session, before, { parents: ready, runsAhead }, this.wake));
  }
}
