import type { Clock } from '../clock';

const IN_A_ROW_TO_PAUSE = 3;
const PAUSE_MS = 600_000;
const MAX_AGENTS = 1000;

/**
 * Finds agents that are not worth running ahead of: their calls are guessed right, yet the history that they send
 * differs from the predicted one, because the model adds text or reasoning, or the host rewrites it.
 */
export class SpoiledBranches {
  readonly #agents = new Map<string | undefined, { inARow: number; at: number }>();

  constructor(private readonly clock: Clock) {}

  record(agent: string | undefined, spoiled: boolean): void {
    const inARow = (this.#agents.get(agent)?.inARow ?? 0) + 1;
    this.#agents.delete(agent);
    if (spoiled) this.#agents.set(agent, { inARow, at: this.clock.now() });
    if (this.#agents.size > MAX_AGENTS) this.#agents.delete(this.#agents.keys().next().value);
  }

  /** After the pause one branch is tried again. */
  pauses(agent: string | undefined): boolean {
    const record = this.#agents.get(agent);
    return record !== undefined && record.inARow >= IN_A_ROW_TO_PAUSE && this.clock.now() - record.at < PAUSE_MS;
  }
}
