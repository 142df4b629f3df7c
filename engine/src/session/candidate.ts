import type { Trigger } from '../events';
import type { JsonArgs } from '../json';
import type { Explanation } from '../predict';

/** A call that could be launched. */
export interface Candidate {
  /** Its fingerprint. */
  key: string;
  tool: string;
  args: JsonArgs;
  trigger: Trigger;
  probability: number;
  nextProbability: number;
  notBefore: number;
  /** The speculation whose result it was guessed from. */
  parentId?: string;
  explain(): Explanation;
}

export const streamedCandidate = (key: string, tool: string, args: JsonArgs): Candidate => ({
  key,
  tool,
  args,
  trigger: 'stream',
  probability: 1,
  nextProbability: 1,
  notBefore: -Infinity,
  explain: () => ({ reasons: ['The model had already streamed this call.'], origins: {} }),
});
