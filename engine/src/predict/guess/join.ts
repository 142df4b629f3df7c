import type { KnownTool } from '../known-tool';
import type { Weights } from '../stats/weights';
import type { Choice } from './choices';
import { linkFeatures, linkOffset } from './links';
import { scoreOf, softmax, type Slot } from './slot';
import type { Survey } from './survey';

const BEAM = 8;
const CHOICES_TRIED = 20;

/** Values for some or all of a call's arguments. */
export interface Joined {
  names: string[];
  choices: Choice[];
  /** That these are the arguments, if the tool is called. */
  fit: number;
}

const bestOf = (calls: Joined[]) => calls.sort((a, b) => b.fit - a.fit).slice(0, BEAM);

/** Extends each partial call by one argument, whose values are scored beside those already chosen. */
function extended(partials: Joined[], { salt, choices, noneFeatures }: Slot, weights: Weights, leastFit: number) {
  const none = scoreOf(weights, noneFeatures, salt);
  const scored = choices
    .map((choice) => ({ choice, score: choice.offset + scoreOf(weights, choice.features, salt) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, CHOICES_TRIED);
  const longer: Joined[] = [];
  for (const { names, choices: chosen, fit } of partials) {
    const scores = scored.map(
      ({ choice, score }) => score + linkOffset(chosen, choice) + scoreOf(weights, linkFeatures(chosen, choice), salt),
    );
    softmax(scores, none).forEach((share, i) => {
      if (fit * share >= leastFit) longer.push({ names, choices: [...chosen, scored[i]!.choice], fit: fit * share });
    });
  }
  return bestOf(longer);
}

/** A tool's likeliest calls, by beam search over its arguments. With none, it says which arguments are wanting. */
export function joinArguments(
  tool: KnownTool,
  survey: Survey,
  leastFit: number,
): { calls: Joined[]; missing: string[] } {
  const { cookbook, weights } = survey.knowledge.habits;
  const signatures = cookbook.signaturesOf(tool.name, tool.required);
  const calls = signatures.flatMap(({ names, share }) => {
    let partials: Joined[] = share >= leastFit ? [{ names, choices: [], fit: share }] : [];
    for (const name of names)
      if (partials.length > 0) partials = extended(partials, survey.slot(tool, name), weights, leastFit);
    return partials;
  });
  if (calls.length > 0) return { calls: bestOf(calls), missing: [] };
  const { names } = signatures[0]!;
  const empty = names.filter((name) => survey.slot(tool, name).choices.length === 0);
  return { calls, missing: empty.length > 0 ? empty : names };
}
