import type { Signature } from '../habits/cookbook';
import { hashText, mix } from '../text/hash';
import type { Slot } from './slot';

/** The log-odds of a usual value, which the omission must match to get its share. */
const AS_A_VALUE = 0.7;

/** Every argument that these signatures have, in the order in which they are decided. */
export const namesIn = (signatures: readonly Signature[]): string[] =>
  [...new Set(signatures.flatMap(({ names }) => names))].sort();

const shareOf = (signatures: Signature[]) => signatures.reduce((sum, { share }) => sum + share, 0);

export interface Fork {
  given: Signature[];
  omitted: Signature[];
  /** Leaving the argument out, as a rival to its values, so that it is given when a good one is at hand. */
  omission?: { features: number[]; offset: number };
}

/** Splits the signatures that agree with the arguments `chosen` so far by whether they have this one. */
export function forkOf(signatures: readonly Signature[], chosen: readonly string[], slot: Slot): Fork {
  const given = signatures.filter(({ names }) => names.includes(slot.name));
  if (given.length === 0 || given.length === signatures.length) return { given, omitted: [] };
  const omitted = signatures.filter((signature) => !given.includes(signature));
  const features = [...slot.omissionFeatures, mix(63, hashText(chosen.join()))];
  return { given, omitted, omission: { features, offset: Math.log(shareOf(omitted) / shareOf(given)) + AS_A_VALUE } };
}
