import type { ReplySummary } from '../api';
import { latencyOf } from '../schedule/gate';
import { runAheadBar } from '../schedule/model-gate';
import { looksAhead } from '../schedule/plan';
import type { Candidate } from './candidate';
import type { SessionContext } from './context';
import { requestKey, type EarlyTurn, type ModelRequest } from './early-turn';
import { Future, stepOfReply, type NextStep } from './future';
import type { CallRecord } from './history';
import type { Outlook } from './outlook';
import type { Discard } from './speculation';
import type { ToolSpeculation } from './tool-speculation';

const LOOK_AHEAD_STEPS = 2;
const MISPREDICTED: Discard = { reason: 'mispredicted' };

/**
 * The likeliest path from the present: each step's speculative results feed the guesses after it, and with run-ahead
 * the model's turn on each predicted history starts too.
 */
export class Branch {
  #futures: Future[] = [];
  /** The request that the model is working on, or is about to get; and its reply, once that is in. */
  #request: ModelRequest | undefined;
  #reply: ReplySummary | undefined;
  /** A turn whose history has come true, until the host asks for it. */
  #due: EarlyTurn | undefined;
  #taken: EarlyTurn | undefined;

  constructor(
    private readonly session: SessionContext,
    private readonly wake: () => void,
  ) {}

  get #runAhead(): number {
    const { core, options } = this.session;
    return Math.min(core.policy.runAhead, options.maxRunAhead ?? Infinity);
  }

  /** The host is asking the model. Returns the early turn that was asked exactly the same, if there is one. */
  think(request: ModelRequest): EarlyTurn | undefined {
    const { core, options } = this.session;
    const usable = this.#runAhead > 0 && request.runAhead !== false;
    const expected = this.#request;
    const due = this.#due;
    due?.expireIfOld();
    const key =
      usable && (due || this.#futures.length)
        ? core.background.guard('run-ahead', () => requestKey(request))
        : undefined;
    const matched = due?.phase === 'open' && due.key === key ? due : undefined;
    if (due?.phase === 'open') core.spoiledBranches.record(options.agent, !matched);
    const onTrack =
      matched ?? (key && expected && key === core.background.guard('run-ahead', () => requestKey(expected)));
    if (!onTrack && expected)
      this.flush({ reason: 'mispredicted', detail: 'The real history differs from the predicted one.' });
    this.#due = this.#reply = undefined;
    this.#taken = matched;
    this.#request = usable ? { ...request, messages: [...request.messages] } : undefined;
    if (usable) this.wake();
    return matched;
  }

  replied(reply: ReplySummary): void {
    this.#reply = reply;
    if (this.#request) for (const { tool, args } of reply.calls) this.session.core.tools.noteArgumentOrder(tool, args);

    const [next] = this.#futures;
    if (!this.#request || !next) return;
    const rightCalls = next.follows(stepOfReply({ ...reply, text: '', opaque: false }).calls.map((call) => call.key));
    if (rightCalls && !reply.text && !reply.opaque) return;
    if (rightCalls && next.turn) this.session.core.spoiledBranches.record(this.session.options.agent, true);
    this.#dropFrom(0, rightCalls ? { ...MISPREDICTED, detail: 'The reply held more than its calls.' } : MISPREDICTED);
  }

  /** Real calls have ended. If they were the predicted ones, the first future is now the present. */
  advance(calls: CallRecord[]): void {
    const [next] = this.#futures;
    const cameTrue =
      next?.parents.length === calls.length &&
      next.parents.every(({ id }, index) => id === calls[index]?.speculationId);
    if (!cameTrue) return this.flush(next?.undone ?? MISPREDICTED);
    this.#futures.shift();
    this.#due?.discard(MISPREDICTED);
    this.#due = next.turn;
    this.#request = next.request;
    this.#reply = this.#taken = undefined;
  }

  flush(discard: Discard): void {
    this.#dropFrom(0, discard);
    this.#due?.discard(discard);
    this.#due = this.#taken = this.#request = this.#reply = undefined;
  }

  /** Drops what the policy no longer allows. */
  review(revoked: Discard | undefined): void {
    if (revoked) this.flush(revoked);
    else if (this.#request && !this.#runAhead) this.flush({ reason: 'revoked', detail: 'Run-ahead was switched off.' });
    else if (this.#request) this.#dropFrom(this.#runAhead, { reason: 'revoked', detail: 'Run-ahead was shortened.' });
  }

  /**
   * Follows the path as far as results are in, starts the model's turns along it, and returns the calls expected
   * along it, each with the probability of the whole way there.
   */
  extend(present: Outlook, speculationFor: (key: string) => ToolSpeculation | undefined): Candidate[] {
    const expected: Candidate[] = [];
    const used = new Set<ToolSpeculation>();
    const runsAhead = this.#request !== undefined;
    const bar = runsAhead ? runAheadBar(this.session.core.policy.threshold) : this.session.core.policy.threshold;
    let [outlook, request, reply] = [present, this.#request, this.#reply ?? (this.#due ?? this.#taken)?.reply];
    let [probability, parentId] = [1, undefined as string | undefined];

    for (let depth = 0; depth < (runsAhead ? this.#runAhead : LOOK_AHEAD_STEPS); depth++) {
      const step = runsAhead ? (reply ? stepOfReply(reply) : wholeStepOf(outlook)) : this.#hurriedStepOf(outlook);
      const undone = this.#futures[depth]?.undone;
      if (undone || (reply && !this.#futures[depth]?.follows(step.calls.map((call) => call.key)))) {
        this.#dropFrom(depth, undone ?? MISPREDICTED);
      }
      probability *= step.probability;
      if (probability < bar || !step.calls.length) break;
      // Everything beyond waits for these, so they are wanted now.
      expected.push(
        ...step.calls.map((call) => ({ ...call, parentId, probability, nextProbability: 1, notBefore: -Infinity })),
      );

      if (!this.#futures[depth]?.follows(step.calls.map((call) => call.key))) {
        const parents = step.calls.flatMap((call) => speculationFor(call.key) ?? []);
        const ready = parents.filter(
          (parent) => parent.result?.outcome.ended === 'well' && !parent.discarded && !used.has(parent),
        );
        if (new Set(ready).size < step.calls.length) break;
        this.#dropFrom(depth, MISPREDICTED);
        this.#futures.push(new Future(this.session, outlook, ready, this.wake));
      }
      const future = this.#futures[depth];
      if (!future) break;
      for (const parent of future.parents) used.add(parent);
      if (request) future.runAhead(request, probability);
      [outlook, request, reply] = [
        future.outlook,
        request && future.request && { ...request, messages: future.request.messages },
        future.turn?.reply,
      ];
      parentId = future.parents.at(-1)?.id;
      for (const call of outlook.candidates) {
        expected.push({
          ...call,
          parentId,
          probability: probability * call.probability,
          nextProbability: 0,
          notBefore: -Infinity,
        });
      }
    }
    return expected;
  }

  /** The likeliest next call, where the model is too quick for the tool after it to be hidden otherwise. */
  #hurriedStepOf({ candidates, forecast }: Outlook): NextStep {
    const { core } = this.session;
    const [call] = candidates.toSorted((a, b) => b.nextProbability - a.nextProbability);
    const tool = call && core.tools.get(call.tool);
    const hurried = tool && looksAhead({ thinkMs: forecast.thinkMs, latencyMs: latencyOf(core, tool) });
    return hurried ? { calls: [call], probability: call.nextProbability } : { calls: [], probability: 0 };
  }

  #dropFrom(depth: number, discard: Discard): void {
    for (const future of this.#futures.splice(depth)) future.drop(discard);
  }
}

const wholeSteps = new WeakMap<Outlook, NextStep>();

function wholeStepOf(outlook: Outlook): NextStep {
  let step = wholeSteps.get(outlook);
  if (!step) {
    const [likeliest] = outlook.forecast.nextSteps();
    const calls = likeliest?.calls.flatMap((guess) => outlook.candidateOf(guess) ?? []) ?? [];
    step = { calls, probability: calls.length === likeliest?.calls.length ? likeliest.probability : 0 };
    wholeSteps.set(outlook, step);
  }
  return step;
}
