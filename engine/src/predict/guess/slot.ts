import type { KnownTool } from '../known-tool';
import type { Situation } from '../situation';
import type { Weights } from '../stats/weights';
import { hashText, mix } from '../text/hash';
import { isMarkedSpan } from '../values/found';
import type { Knowledge } from './knowledge';
import { optionsFor } from './options';
import { choicesOf, type Choice } from './choices';

const RATE = 0.6;
const SHARED_RATE = 0.2;
const SHARED = 0;

/** One argument of one tool, at one moment. */
export interface Slot {
  name: string;
  salt: number;
  choices: Choice[];
  /** Features of the outcome that the right value is none of the choices. */
  noneFeatures: number[];
  /** Features of the outcome that the argument is left out. */
  omissionFeatures: number[];
}

/** The kinds of thing that the user's last message holds, such as a date, say which filters are wanted. */
function kindsGiven({ pool, userEntry }: Situation): number[] {
  const kinds: number[] = [];
  for (const [origin, found] of pool) {
    if (found[0]!.entry === userEntry && isMarkedSpan(origin)) kinds.push(mix(64, hashText(origin)));
  }
  return kinds;
}

export function slotOf(tool: KnownTool, name: string, situation: Situation, knowledge: Knowledge): Slot {
  const lastCall = situation.calls.findLast((call) => call.tool === tool.hash);
  const choices = choicesOf(optionsFor(tool, name, situation, knowledge), tool, name, situation, knowledge);
  return {
    name,
    salt: mix(tool.hash, hashText(name)),
    choices,
    noneFeatures: [mix(50, 0), mix(51, situation.trail[0]), mix(59, situation.agent)],
    omissionFeatures: [
      mix(60, situation.trail[0]),
      mix(61, situation.agent),
      mix(62, lastCall ? 1 + +lastCall.names.includes(hashText(name)) : 0),
      ...kindsGiven(situation),
    ],
  };
}

/** Each weight has a part of the slot's own and a part that all slots share, which a new tool starts from. */
export const scoreOf = (weights: Weights, features: readonly number[], salt: number): number =>
  weights.sum(features, salt) + weights.sum(features, SHARED);

/** Turns log-odds into shares, in place, leaving the rest to "none of these". */
export function softmax(scores: number[], noneScore: number): number[] {
  let top = noneScore;
  for (let i = 0; i < scores.length; i++) top = Math.max(top, scores[i]!);
  let total = Math.exp(noneScore - top);
  for (let i = 0; i < scores.length; i++) total += scores[i] = Math.exp(scores[i]! - top);
  for (let i = 0; i < scores.length; i++) scores[i]! /= total;
  return scores;
}

/** A slot as it stood before a real call, reduced to what training needs. */
export interface SlotDrill {
  salt: number;
  noneFeatures: number[];
  choices: { features: number[]; offset: number; share: number }[];
}

export function trainSlot(
  weights: Weights,
  { salt, noneFeatures, choices }: SlotDrill,
  weight: number,
  pace: number,
): void {
  const scores = choices.map(({ features, offset }) => offset + scoreOf(weights, features, salt));
  const errors = softmax(scores, scoreOf(weights, noneFeatures, salt)).map((chance, i) => choices[i]!.share - chance);
  const nudge = (features: number[], error: number) => {
    if (Math.abs(error) < 0.005) return;
    weights.nudge(features, salt, weight * error, pace * RATE);
    weights.nudge(features, SHARED, weight * error, pace * SHARED_RATE);
  };
  errors.forEach((error, i) => nudge(choices[i]!.features, error));
  nudge(noneFeatures, -errors.reduce((a, b) => a + b, 0));
}
