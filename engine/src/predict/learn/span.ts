import { SOON_STEPS } from '../guess/arrival';
import type { Episode } from '../types';

/** An instalment must overlap the one before by this many entries, or some moments are never learned. */
export const LEAST_OVERLAP = SOON_STEPS;

/**
 * Whether an episode is the one to teach the moment before this entry, and the entry itself. Where a cut hides part of
 * a moment's future, it is left to the next instalment: learned as it stands, it would say that the agent stopped there.
 */
export function teaches({ history, overlap = 0, continues }: Episode, position: number): boolean {
  const horizon = position + SOON_STEPS;
  return horizon > overlap && (!continues || horizon <= history.length);
}
