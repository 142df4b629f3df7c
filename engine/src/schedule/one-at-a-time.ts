const QUEUED_CALLS_TO_CONCLUDE = 3;
/** One call that overtook another outweighs many that merely looked queued. */
const DOUBT_AFTER_OVERTAKING = 20;
/** Once guesses keep out of the way no more evidence comes, so the conclusion is tested again now and then. */
const CONCLUSION_HOLDS_MS = 600_000;
const SHORTEST_TELLING_MS = 10;

/** Notices a server that handles one call at a time: a call then takes its usual time plus its wait for the one before. */
export class OneAtATime {
  #evidence = 0;
  #concludedAt = -Infinity;
  #freeAt = -Infinity;

  holds(now: number): boolean {
    return now - this.#concludedAt < CONCLUSION_HOLDS_MS;
  }

  /** Until when the server may still be at work on a call that has ended or was abandoned. */
  get freeAt(): number {
    return this.#freeAt;
  }

  /** The caller gave up, which the server may not have noticed. */
  abandoned(startedAt: number, aloneMs = 0): void {
    this.#freeAt = Math.max(this.#freeAt, startedAt + aloneMs);
  }

  answered(call: { startedAt: number; endedAt: number; aloneMs?: number; overtook: boolean }): void {
    const { startedAt, endedAt, aloneMs = 0, overtook } = call;
    const waitMs = this.#freeAt - startedAt;
    this.#freeAt = endedAt;
    if (overtook) return this.#doubt(-DOUBT_AFTER_OVERTAKING);
    if (aloneMs < SHORTEST_TELLING_MS || waitMs < 0.4 * aloneMs) return;
    if (endedAt - startedAt < aloneMs + 0.7 * waitMs) this.#doubt(Math.min(0, this.#evidence));
    else if (++this.#evidence >= QUEUED_CALLS_TO_CONCLUDE) this.#concludedAt = endedAt;
  }

  #doubt(evidence: number): void {
    this.#evidence = evidence;
    if (evidence < 0) this.#concludedAt = -Infinity;
  }
}
