import type { DiscardReason, Miss, SkipReason, WriteRef } from '../events';
import { asArguments } from '../episode';
import { latencyOf, type Refusal } from '../schedule/gate';
import { mayRelaunch } from '../schedule/plan';
import type { RegisteredTool } from '../tools/registry';
import type { Candidate } from './candidate';
import type { SessionContext } from './context';
import type { Outlook } from './outlook';
import type { Discard } from './speculation';

/** Calls less likely than this were never in question, so their skips would be noise. */
const WORTH_MENTION = 0.3;
const MAX_SKIPS_PER_STEP = 4;

interface Fate {
  candidate: Candidate;
  launches: number;
  /** Why it is not in flight now. */
  cause?: SkipReason | DiscardReason;
  discardedAs?: DiscardReason;
  outdatedBy?: WriteRef;
  skip?: Refusal & { at: number; told: boolean };
}

/** What became of each guess since the model's last move. It reports skips and explains misses. */
export class Fates {
  readonly #fates = new Map<string, Fate>();
  #skipsTold = 0;
  outlook: Outlook | undefined;

  constructor(private readonly session: SessionContext) {}

  mayLaunch(key: string): boolean {
    const fate = this.#fates.get(key);
    return !fate?.discardedAs || mayRelaunch(fate.discardedAs, fate.launches);
  }

  launched(candidate: Candidate): void {
    const fate = this.#fateOf(candidate);
    fate.launches++;
    fate.cause = fate.skip = fate.outdatedBy = fate.discardedAs = undefined;
  }

  discarded(candidate: Candidate, { reason, outdatedBy }: Discard): void {
    Object.assign(this.#fateOf(candidate), { cause: reason, discardedAs: reason, outdatedBy });
  }

  /** A refusal that may pass in a moment is told only if it lasts until the model moves. */
  skipped(candidate: Candidate, refusal: Refusal, passing?: { outdatedBy?: WriteRef }): void {
    const fate = this.#fateOf(candidate);
    if (fate.skip?.reason !== refusal.reason) fate.skip = { ...refusal, at: this.session.now, told: false };
    fate.outdatedBy = passing?.outdatedBy ?? fate.outdatedBy;
    fate.cause = passing?.outdatedBy ? 'outdated-by-write' : (fate.discardedAs ?? refusal.reason);
    if (!passing) this.#tell(fate);
  }

  /** Likely tools for which there was no guess. */
  tellUnguessed(): void {
    const { core } = this.session;
    for (const { tool, probability, missing } of this.outlook?.forecast.unguessed ?? []) {
      const settings = core.tools.get(tool)?.settings;
      if (!settings || probability < settings.threshold) continue;
      const refusal: Refusal = settings.readOnly
        ? {
            reason: 'arguments-unknown',
            detail: `Nothing in the session gives ${missing.join(', ') || 'its arguments'}.`,
          }
        : { reason: 'not-read-only', detail: 'The tool is not declared read-only.' };
      this.session.emit({ type: 'speculation.skipped', tool, probability, ...refusal });
    }
  }

  close(): void {
    for (const fate of this.#fates.values()) this.#tell(fate);
  }

  /** The explanation is worked out later, if anyone listens. */
  missOf(tool: RegisteredTool, key: string | undefined): () => Miss {
    const fate = this.#fates.get(key ?? '');
    const { cause, outdatedBy, skip } = fate ?? {};
    const { now, core } = this.session;
    const { candidates = [], forecast } = this.outlook ?? {};
    return () => {
      const exact = fate?.candidate ?? candidates.find((candidate) => candidate.key === key);
      const closest = exact ?? candidates.find((candidate) => candidate.tool === tool.name);
      const nearest = closest ?? candidates[0];
      const likely = exact !== undefined && exact.probability >= tool.settings.threshold;
      const unguessed = forecast?.unguessed.some(
        (other) => other.tool === tool.name && other.probability >= WORTH_MENTION,
      );
      const unforeseen = unguessed ? 'arguments-unknown' : closest ? 'wrong-arguments' : 'not-predicted';
      return {
        // A likely guess with no fate was still waiting for its moment.
        cause: cause ?? (exact ? (likely ? 'no-slot' : 'under-threshold') : unforeseen),
        outdatedBy,
        wouldSaveMs:
          likely && skip?.reason === 'not-allowed' ? Math.min(now - skip.at, latencyOf(core, tool)) : undefined,
        nearest: nearest && {
          tool: nearest.tool,
          args: asArguments(core.redact(nearest.args)),
          probability: nearest.probability,
          explanation: nearest.explain(),
        },
      };
    };
  }

  #fateOf(candidate: Candidate): Fate {
    const fate = this.#fates.getOrInsert(candidate.key, { candidate, launches: 0 });
    fate.candidate = candidate;
    return fate;
  }

  #tell({ candidate: { tool, args, probability }, skip }: Fate): void {
    if (!skip || skip.told || probability < WORTH_MENTION || this.#skipsTold >= MAX_SKIPS_PER_STEP) return;
    const { reason, detail } = skip;
    const { core } = this.session;
    skip.told = true;
    this.#skipsTold++;
    this.session.emit(() => ({
      type: 'speculation.skipped',
      tool,
      args: asArguments(core.redact(args)),
      probability,
      reason,
      detail,
    }));
  }
}
