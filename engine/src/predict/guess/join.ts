import type { Signature } from '../habits/cookbook';
import type { KnownTool } from '../known-tool';
import type { Weights } from '../stats/weights';
import type { Choice } from './choices';
import { linkFeatures, linkOffset } from './links';
import { forkOf, namesIn } from './omission';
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

/** A call whose arguments have been decided up to some name, and the signatures that it could still have. */
interface Draft extends Joined {
  signatures: readonly Signature[];
}

const bestOf = (calls: Draft[]) => calls.sort((a, b) => b.fit - a.fit).slice(0, BEAM);

/** Extends each partial call by one argument, whose values are scored beside those already chosen, or leaves it out. */
function extended(drafts: Draft[], slot: Slot, weights: Weights, leastFit: number) {
  const { name, salt, choices, noneFeatures } = slot;
  const none = scoreOf(weights, noneFeatures, salt);
  const scored = choices
    .map((choice) => ({ choice, score: choice.offset + scoreOf(weights, choice.features, salt) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, CHOICES_TRIED);
  const longer: Draft[] = [];
  for (const draft of drafts) {
    const { names, choices: chosen, fit } = draft;
    const { given, omitted, omission } = forkOf(draft.signatures, names, slot);
    if (given.length === 0) {
      longer.push(draft);
      continue;
    }
    const scores = scored.map(({ choice, score }) =>
      chosen.length === 0
        ? score
        : score + linkOffset(chosen, choice) + scoreOf(weights, linkFeatures(chosen, choice), salt),
    );
    if (omission) scores.push(omission.offset + scoreOf(weights, omission.features, salt));
    softmax(scores, none).forEach((share, i) => {
      if (fit * share < leastFit) return;
      const choice = scored[i]?.choice;
      if (choice)
        longer.push({ names: [...names, name], choices: [...chosen, choice], fit: fit * share, signatures: given });
      else longer.push({ ...draft, fit: fit * share, signatures: omitted });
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
  let calls: Draft[] = [{ names: [], choices: [], fit: 1, signatures }];
  for (const name of namesIn(signatures)) {
    if (calls.some((call) => call.signatures.some(({ names }) => names.includes(name))))
      calls = extended(calls, survey.slot(tool, name), weights, leastFit);
  }
  if (calls.length > 0) return { calls, missing: [] };
  const { names } = signatures[0]!;
  const empty = names.filter((name) => survey.slot(tool, name).choices.length === 0);
  return { calls, missing: empty.length > 0 ? empty : names };
}
