import type { WriteRef } from '../events';
import { permissionRefusal, spendOn } from '../schedule/gate';
import type { Watch } from '../schedule/health';
import type { Reader } from '../schedule/writes';
import type { Scope } from '../scope';
import type { RegisteredTool } from '../tools/registry';
import type { Candidate } from './candidate';
import type { SessionContext } from './context';
import { asArguments } from '../episode';
import { runTool, type Outcome } from './run-tool';
import { failureOf, Speculation, type Discard } from './speculation';

/** A result launched under one of these cannot be trusted under another. */
const freshnessTermsOf = ({ declaration, settings }: RegisteredTool): string =>
  JSON.stringify([declaration.identity, settings.system, settings.scopes, settings.replicaLagMs]);

/** A read launched before the model asked for it. */
export class ToolSpeculation extends Speculation implements Reader {
  readonly outcome: Promise<Outcome>;
  readonly #watch: Watch;

  constructor(
    session: SessionContext,
    private tool: RegisteredTool,
    readonly candidate: Candidate,
    readonly scope: Scope,
    onChange: () => void,
  ) {
    const { trigger, args, probability, parentId } = candidate;
    super(session, { kind: 'tool', trigger, tool: tool.name }, onChange);
    const { core } = session;
    core.writes.readers.add(this);
    this.#watch = core.health.of(tool).watch(session, true);
    this.#watch.preempt = () => this.discard({ reason: 'pre-empted' });
    this.outcome = this.launch(
      () => ({ parentId, probability, args: asArguments(core.redact(args)), explanation: candidate.explain() }),
      // The handler may change its arguments.
      () => runTool(tool, structuredClone(args), session.toolContext(this.abort.signal, this.id), this.#watch),
    );
  }

  /** An aborted handler that keeps running keeps its slot. */
  get holdsSlot(): boolean {
    return !this.result && (this.phase === 'open' || (this.phase === 'discarded' && !this.#joined));
  }

  #joined = false;

  outdate(by: WriteRef): void {
    this.discard({ reason: 'outdated-by-write', outdatedBy: by });
  }

  /** Discards it unless it could still be served under the policy and the tools as they are now. */
  review(): void {
    if (this.phase !== 'open') return;
    const revoked = this.#revocation();
    if (revoked) this.discard(revoked);
    else this.expireIfOld();
  }

  /** Takes it for a real call. Undefined means that the real call must run after all. */
  async serve(callId: string, signal: AbortSignal | undefined): Promise<Outcome | undefined> {
    const { writes } = this.session.core;
    this.claim(signal);
    if (writes.ledger) {
      const conflict = await writes.conflictElsewhere(this.scope, this.launchedAt - this.tool.settings.replicaLagMs);
      const unusable = conflict ? conflictOf(conflict) : this.#revocation();
      if (unusable) return void this.giveUp(unusable);
    }
    if (!this.result) {
      this.#joined = true;
      this.#watch.join();
    }
    const outcome = await this.outcome;
    if (outcome.ended === 'well') {
      this.commit(callId);
      return outcome;
    }
    this.giveUp(failureOf(outcome));
    if (!signal?.aborted) return undefined;
    return outcome.ended === 'threw' ? outcome : { ended: 'threw', error: signal.reason };
  }

  protected get spend() {
    return spendOn(this.tool);
  }

  protected get maxAgeMs(): number {
    return this.tool.settings.maxAgeMs;
  }

  protected get timeoutMs(): number {
    return this.tool.settings.timeoutMs;
  }

  protected onTimeout(): void {
    this.#watch.timeOut();
  }

  protected onClaimOrClose(): void {
    this.session.core.writes.readers.delete(this);
    this.#watch.preempt = undefined;
  }

  #revocation(): Discard | undefined {
    const { core } = this.session;
    const current = core.tools.get(this.tool.name);
    if (!current || (current !== this.tool && freshnessTermsOf(current) !== freshnessTermsOf(this.tool))) {
      return { reason: 'revoked', detail: 'The tool or its scope has changed.' };
    }
    this.tool = current;
    const refusal = permissionRefusal(core, current);
    return refusal && { reason: 'revoked', detail: refusal.detail };
  }
}

const conflictOf = (conflict: WriteRef | 'unknown'): Discard =>
  conflict === 'unknown'
    ? { reason: 'revoked', detail: 'The write ledger did not answer in time.' }
    : { reason: 'outdated-by-write', outdatedBy: conflict };
