import { randomUUID } from 'node:crypto';
import { ForerunError, messageOf } from '../errors';
import type { DiscardReason, EventOf, WriteRef } from '../events';
import { NOTHING, type Spend } from '../schedule/budgets';
import type { SessionContext } from './context';
import type { Outcome } from './run-tool';

export interface Discard {
  reason: DiscardReason;
  detail?: string;
  outdatedBy?: WriteRef;
}

export const MISPREDICTED: Discard = { reason: 'mispredicted' };

type Launch = EventOf<'speculation.launched'>;

/**
 * The life of a tool call or model turn started early. It is open until it is discarded or a real call claims it;
 * a claimed one is then committed, or discarded if it fails. Either happens exactly once.
 */
export abstract class Speculation<Value = unknown> {
  readonly id = randomUUID();
  readonly launchedAt: number;
  phase: 'open' | 'claimed' | 'committed' | 'discarded' = 'open';
  /** Set once its handler has returned. */
  result: { outcome: Outcome<Value>; durationMs: number } | undefined;
  discarded: Discard | undefined;
  protected readonly abort = new AbortController();
  #claim: { at: number; how: 'ready' | 'joined'; release?: () => void } | undefined;
  #timer: unknown;
  #settleCharge: ((wasted: Spend) => void) | undefined;

  constructor(
    protected readonly session: SessionContext,
    private readonly identity: Pick<Launch, 'kind' | 'trigger' | 'tool'>,
    /** Called when it settles or closes. */
    private readonly onChange: () => void,
  ) {
    this.launchedAt = session.now;
  }

  /** What it comes to if nobody takes it. */
  protected abstract get spend(): Spend;
  protected abstract get maxAgeMs(): number;
  /** How long it may run unclaimed. */
  protected abstract get timeoutMs(): number;
  protected abstract onTimeout(): void;
  protected abstract onClaimOrClose(): void;

  /** Timers can fire late, so age is also checked when it matters. */
  expireIfOld(): void {
    if (this.session.now - this.launchedAt > this.maxAgeMs) this.discard({ reason: 'expired' });
  }

  /** From here on it is the real call: only `signal` can stop it. */
  claim(signal: AbortSignal | undefined): void {
    this.phase = 'claimed';
    const forward = () => this.abort.abort(signal?.reason);
    signal?.addEventListener('abort', forward, { once: true });
    const release = () => signal?.removeEventListener('abort', forward);
    this.#claim = { at: this.session.now, how: this.result ? 'ready' : 'joined', release };
    this.session.core.clock.clearTimeout(this.#timer);
    this.onClaimOrClose();
  }

  commit(takenBy: string): void {
    if (!this.#claim || !this.#close('committed')) return;
    const savedMs = Math.min(this.result?.durationMs ?? Infinity, this.#claim.at - this.launchedAt);
    this.#settleCharge?.(NOTHING);
    this.session.emit({ type: 'speculation.committed', ...this.#ref, how: this.#claim.how, takenBy, savedMs });
    this.onChange();
  }

  /** Does nothing to one that has been claimed. */
  discard(discard: Discard): void {
    if (this.phase === 'open') this.giveUp(discard);
  }

  /** Discards it even if it has been claimed. That is for the claimant to decide. */
  giveUp(discard: Discard): void {
    if (!this.#close('discarded')) return;
    const { spend, session } = this;
    this.discarded = discard;
    this.#settleCharge?.(spend);
    session.emit(() => ({
      type: 'speculation.discarded',
      ...this.#ref,
      ...discard,
      detail: discard.detail && session.core.redact(discard.detail),
      cost: spend.cost,
      tokens: spend.tokens || undefined,
    }));
    this.abort.abort(new ForerunError('speculation-discarded', `The speculation was discarded: ${discard.reason}`));
    this.onChange();
  }

  /** Returns its outcome, and never rejects. */
  protected async launch(
    describe: () => Pick<Launch, 'parentId' | 'args' | 'probability' | 'explanation'>,
    run: () => Promise<Outcome<Value>>,
  ): Promise<Outcome<Value>> {
    const { session } = this;
    this.#settleCharge = session.core.budgets.charge(this.identity.tool, this.spend);
    session.emit(() => ({ type: 'speculation.launched', ...this.#ref, ...describe() }));
    this.#setDeadline();
    const outcome = await session.asCaller(run);
    const durationMs = session.now - this.launchedAt;
    this.result = { outcome, durationMs };
    if (outcome.ended !== 'well') this.discard(failureOf(outcome));
    else if (this.phase !== 'discarded') session.emit({ type: 'speculation.ready', ...this.#ref, durationMs });
    if (this.phase === 'open') this.#setDeadline();
    this.onChange();
    return outcome;
  }

  get #ref() {
    return { speculationId: this.id, ...this.identity };
  }

  #setDeadline(): void {
    const { clock } = this.session.core;
    const timesOut = !this.result && this.timeoutMs <= this.maxAgeMs;
    if (this.#timer !== undefined) clock.clearTimeout(this.#timer);
    this.#timer = clock.setTimeout(
      () => {
        if (timesOut) this.onTimeout();
        this.discard({ reason: timesOut ? 'timed-out' : 'expired' });
      },
      this.launchedAt + (timesOut ? this.timeoutMs : this.maxAgeMs) - clock.now(),
    );
  }

  #close(phase: 'committed' | 'discarded'): boolean {
    if (this.phase === 'committed' || this.phase === 'discarded') return false;
    this.phase = phase;
    this.#claim?.release?.();
    this.session.core.clock.clearTimeout(this.#timer);
    this.onClaimOrClose();
    return true;
  }
}

export const failureOf = (outcome: Outcome): Discard => ({
  reason: 'failed',
  detail: outcome.ended === 'threw' ? messageOf(outcome.error) : 'It answered with an error.',
});
