import type { DiscardReason } from '../events';
import type { Guess } from '../predict';

/** Assumed of a tool that has not been timed yet. */
export const UNTIMED_LATENCY_MS = 1000;

/** A guess less likely than this has been ruled out. A result in hand costs nothing to keep; one in flight holds a slot. */
export const keepAbove = (threshold: number, ready: boolean): number => (ready ? 0.03 : threshold / 8);

/** How long after the forecast to launch, so that the guess is neither stale nor timed out when asked for. */
export function launchDelayMs(guess: Guess, timing: { thinkMs: number; latencyMs: number; timeoutMs: number }): number {
  const outlastsTimeout = timing.latencyMs > timing.timeoutMs;
  return Math.max(guess.delayMs, outlastsTimeout ? timing.thinkMs - 0.75 * timing.timeoutMs : 0);
}

/** Among guesses over the threshold, the greatest goes first. One for a later step can still be launched then. */
export function expectedSavingMs(
  guess: Pick<Guess, 'probability' | 'nextProbability'>,
  timing: { thinkMs: number; latencyMs: number },
): number {
  const laterProbability = Math.max(0, guess.probability - guess.nextProbability);
  return (guess.nextProbability + 0.1 * laterProbability) * Math.max(1, Math.min(timing.latencyMs, timing.thinkMs));
}

/** An expired guess is scored afresh, for a model that has been thinking this long, before it goes again. */
const RELAUNCHED_AFTER: DiscardReason[] = ['outdated-by-write', 'revoked', 'expired'];
const MOST_LAUNCHES = 3;

/** Whether a guess that ended this way may be launched again before the model's next move. */
export function mayRelaunch(reason: DiscardReason, launches: number): boolean {
  return RELAUNCHED_AFTER.includes(reason) && launches < MOST_LAUNCHES;
}

/** Guessing on top of a guess pays only where the model's thinking is too short to hide this many calls, one by one. */
export const looksAhead = (timing: { thinkMs: number; latencyMs: number }, calls: number): boolean =>
  timing.thinkMs < calls * timing.latencyMs;
