import type { ReplySummary } from '../api';
import type { Candidate } from './candidate';
import type { SessionContext } from './context';
import { requestKey, type EarlyTurn, type ModelRequest } from './early-turn';
import type { Future } from './future';
import type { CallRecord } from './history';
import { callsOf, isBare, keysOf } from './next-step';
import type { Outlook } from './outlook';
import { Path } from './path';
import { MISPREDICTED, type Discard } from './speculation';
import type { ToolSpeculation } from './tool-speculation';

/** The model's turn on the real history. */
interface Present {
  request?: ModelRequest;
  /** Set once the host has asked for it. */
  askedAt?: number;
  reply?: ReplySummary;
  /** The same turn, if it was started early. */
  early?: EarlyTurn;
}

/** Holds the predicted path to what really happens: it moves on along it, or drops it. */
export class Branch {
  readonly #path: Path;
  #present: Present = {};

  constructor(
    private readonly session: SessionContext,
    private readonly wake: () => void,
  ) {
    this.#path = new Path(session, wake);
  }

  /** The host is asking the model. Returns the early turn that was asked exactly the same, if there is one. */
  think(request: ModelRequest): EarlyTurn | undefined {
    const { core, options, now } = this.session;
    const usable = this.#runAhead > 0 && request.runAhead !== false;
    const { request: expected, early } = this.#present;
    early?.expireIfOld();
    const due = early?.phase === 'open' ? early : undefined;
    const asExpected =
      usable &&
      expected &&
      core.background.guard('run-ahead', () => {
        const key = requestKey(request);
        return key !== undefined && key === (due?.key ?? requestKey(expected));
      });
    if (due) core.spoiledBranches.record(options.agent, !asExpected);
    if (expected && !asExpected)
      this.flush({ ...MISPREDICTED, detail: 'The real request differs from the predicted one.' });
    const taken = asExpected ? due : undefined;
    this.#present = usable
      ? { request: { ...request, messages: [...request.messages] }, askedAt: now, early: taken }
      : {};
    if (usable) this.wake();
    return taken;
  }

  replied(reply: ReplySummary): void {
    const { core, options } = this.session;
    if (!this.#present.request) return;
    this.#present.reply = reply;
    for (const { tool, args } of reply.calls) core.tools.noteArgumentOrder(tool, args);
    const [next] = this.#path.futures;
    if (!next?.follows(keysOf(callsOf(reply)))) return this.#path.dropFrom(0, MISPREDICTED);
    if (isBare(reply)) return;
    if (next.turn) core.spoiledBranches.record(options.agent, true);
    this.#path.dropFrom(0, { ...MISPREDICTED, detail: 'The reply held more than its calls.' });
  }

  /** Real calls have ended. If they took the predicted results, the first future is now the present, and is returned. */
  advance(calls: CallRecord[]): Future | undefined {
    const [next] = this.#path.futures;
    const cameTrue =
      next?.parents.length === calls.length &&
      next.parents.every(({ id }, place) => id === calls[place]?.speculationId);
    if (!cameTrue) return void this.flush(next?.undone ?? MISPREDICTED);
    this.#path.futures.shift();
    this.#present.early?.discard(MISPREDICTED);
    this.#present = { request: next.request, early: next.turn };
    return next;
  }

  extend(outlook: Outlook, speculationFor: (key: string) => ToolSpeculation | undefined): Candidate[] {
    const { request, askedAt, reply, early } = this.#present;
    const present = { outlook, request, askedAt: early?.launchedAt ?? askedAt, reply: reply ?? early?.reply };
    return this.#path.extend(present, this.#runAhead, speculationFor);
  }

  flush(discard: Discard): void {
    this.#path.dropFrom(0, discard);
    this.#present.early?.discard(discard);
    this.#present = {};
  }

  /** Drops what the policy no longer allows. */
  review(revoked: Discard | undefined): void {
    const shortened: Discard = { reason: 'revoked', detail: 'Run-ahead was turned down.' };
    if (revoked || (this.#present.request && !this.#runAhead)) this.flush(revoked ?? shortened);
    else if (this.#present.request) this.#path.dropFrom(this.#runAhead, shortened);
  }

  get #runAhead(): number {
    const { core, options } = this.session;
    return Math.min(core.policy.runAhead, options.maxRunAhead ?? Infinity);
  }
}
