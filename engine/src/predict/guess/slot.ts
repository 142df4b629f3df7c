import type { KnownTool } from '../catalog';
import type { Situation } from '../situation';
import type { Weights } from '../stats/weights';
import { hashText, keyOf, mix } from '../text/hash';
import { T } from '../tune';
import type { Found } from '../values/found';
import type { Knowledge } from './knowledge';
import { optionsFor } from './options';
import { choicesOf, type Choice } from './traits';

const RATE = T('vrate', 0.25);
const SHARED_RATE = T('vshared', 0.1);
const SHARED = 0;
const NEAR_CHARS = 24;

/** One argument of one tool, at one moment. */
export interface Slot {
  name: string;
  salt: number;
  choices: Choice[];
  /** Features of the outcome that the right value is none of the choices. */
  noneFeatures: number[];
}

export function slotOf(tool: KnownTool, name: string, situation: Situation, knowledge: Knowledge): Slot {
  const choices = choicesOf(optionsFor(tool, name, situation, knowledge), tool, situation);
  return {
    name,
    salt: mix(tool.hash, hashText(name)),
    choices,
    noneFeatures: [mix(50, 0), mix(51, situation.trail[0])],
  };
}

/** How two values stand to each other, the closest first. */
export const RELATIONS = {
  same: 0,
  record: 1,
  nested: 2,
  next: 3,
  previous: 4,
  after: 5,
  before: 6,
  document: 7,
  apart: 8,
};

function relationOf(a: Found, b: Found): number {
  if (a.document !== b.document || a.entry < 0) return RELATIONS.apart;
  if (a.start >= 0 && b.start >= 0 && a.record === b.record) {
    if (b.start >= a.end)
      return b.start - a.end <= 1 ? RELATIONS.record : b.start - a.end < NEAR_CHARS ? RELATIONS.next : RELATIONS.after;
    return a.start - b.end < NEAR_CHARS ? RELATIONS.previous : RELATIONS.before;
  }
  if (a.record === b.record) return RELATIONS.record;
  return a.outer === b.record || b.outer === a.record ? RELATIONS.nested : RELATIONS.document;
}

/** The closest relation between two choices, and the features that it gives the second. */
export function linkOf(earlier: Choice, choice: Choice, position: number): { relation: number; features: number[] } {
  let relation = RELATIONS.apart + 1;
  let recipes = 0;
  for (const a of earlier.sightings) {
    for (const b of choice.sightings) {
      const closeness = relationOf(a.found, b.found);
      if (closeness >= relation) continue;
      relation = closeness;
      recipes = mix(a.recipe.hash, b.recipe.hash);
    }
  }
  if (earlier.id === choice.id) relation = RELATIONS.same;
  const isGreater =
    typeof choice.value === 'string' && typeof earlier.value === 'string' && choice.value > earlier.value;
  const isAlike =
    typeof choice.value === 'string' &&
    typeof earlier.value === 'string' &&
    choice.value.slice(0, 5) === earlier.value.slice(0, 5);
  return {
    relation,
    features: [
      keyOf(52, position, relation),
      keyOf(53, position, relation, recipes),
      keyOf(54, position, +isAlike, +(isAlike && isGreater)),
    ],
  };
}

export const linkFeatures = (chosen: readonly Choice[], choice: Choice): number[] =>
  chosen.flatMap((earlier, position) => linkOf(earlier, choice, position).features);

/** Each weight has a part of the slot's own and a part that all slots share, which a new tool starts from. */
export const scoreOf = (weights: Weights, features: readonly number[], salt: number): number =>
  weights.sum(features, salt) + weights.sum(features, SHARED);

/** Shares from log-odds, leaving the rest to "none of these". */
export function softmax(scores: number[], noneScore: number): number[] {
  const top = scores.reduce((a, b) => Math.max(a, b), noneScore);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((a, b) => a + b, Math.exp(noneScore - top));
  return odds.map((each) => each / total);
}

/** A slot as it stood before a real call, reduced to what training needs. */
export interface SlotDrill {
  salt: number;
  noneFeatures: number[];
  choices: { features: number[]; offset: number; share: number }[];
}

export function trainSlot(weights: Weights, { salt, noneFeatures, choices }: SlotDrill, weight: number): void {
  const scores = choices.map(({ features, offset }) => offset + scoreOf(weights, features, salt));
  const errors = softmax(scores, scoreOf(weights, noneFeatures, salt)).map((chance, i) => choices[i]!.share - chance);
  const nudge = (features: number[], error: number) => {
    if (Math.abs(error) < 0.005) return;
    weights.nudge(features, salt, weight * error, RATE);
    weights.nudge(features, SHARED, weight * error, SHARED_RATE);
  };
  errors.forEach((error, i) => nudge(choices[i]!.features, error));
  nudge(noneFeatures, -errors.reduce((a, b) => a + b, 0));
}
