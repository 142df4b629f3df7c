import { DECLARED_TRIALS } from '../habits/graph';
import { intentBins } from '../intent/probe';
import { USER, type Situation } from '../situation';
import { countBin, shareBin } from '../stats/math';
import type { Evidence } from '../stats/scorer';
import { keyOf, mix } from '../text/hash';
import { T } from '../tune';
import { priorOf, type Candidate } from './candidates';
import { linkOf } from './slot';
import type { Traits } from './traits';

const PRIOR_TRIALS = T('ptrials', 2);
/** Until counts say otherwise, an agent is unlikely to repeat a call. */
const REPEAT_SHARE = 0.1;

const NO_TRAITS: Traits = {
  used: 0,
  usedElsewhere: 0,
  said: 0,
  saidByModel: 0,
  described: 0,
  describedLately: 0,
  place: 0,
  listUsed: 0,
  follows: 0,
  listLength: 0,
  age: 0,
};

/** The traits of the argument that tells this call from the tool's others: the one from the longest list. */
export const leadingTraits = ({ choices }: Candidate): Traits =>
  choices.reduce((best, { traits }) => (traits.listLength > best.listLength ? traits : best), NO_TRAITS);

/** Whether this exact call was made: 1 before the last write, 2 before the user last spoke, 3 since. */
function repeatOf({ id }: Candidate, { calls, userEntry, writeEntry }: Situation): number {
  const entry = calls.findLast((call) => call.id === id)?.entry;
  if (entry === undefined) return 0;
  return entry <= writeEntry ? 1 : entry < userEntry ? 2 : 3;
}

/** What the second stage weighs, for each candidate of one moment. */
export function evidenceOf(candidates: Candidate[], situation: Situation): Evidence[] {
  const { agent, trail, calls, stepsSinceUser, userTurns, lastUserWords } = situation;
  const afterUser = +(trail[0] === USER);
  const toolsCalled = [...new Set(calls.map((call) => call.tool))].reduce((sum, tool) => sum ^ tool, 0);
  const lastWidth = calls.filter((call) => call.entry === calls.at(-1)!.entry).length;
  const total = candidates.reduce((sum, candidate) => sum + priorOf(candidate), 0);
  const echoes = afterUser ? 0 : 1 + Math.min(situation.echoes, 4);
  return candidates.map((candidate, order) => {
    const { tool: scored, id, choices, fit, rank } = candidate;
    const { hash: tool, nameWords, descriptionWords } = scored.tool;
    const traits = leadingTraits(candidate);
    const { said, described, describedLately, place, listUsed, age, usedElsewhere } = traits;
    const repeat = repeatOf(candidate, situation);
    const recipes = choices.reduce((hash, { sightings }) => mix(hash, sightings[0]!.recipe.hash), tool);
    const mention = keyOf(said, described, +(describedLately > 1));
    const isNamed = +(said > 0 || described > 1);
    const sameTool = +(trail[0] === tool);
    const isFirst = +(rank === 0);
    const fitBand = Math.floor(fit * 4);
    const loosest = choices
      .slice(1)
      .reduce((worst, choice, i) => Math.max(worst, linkOf(choices[i]!, choice, 0).relation), 0);
    const siblings = candidates.filter(
      (other) => other.tool === scored && other !== candidate && !repeatOf(other, situation),
    );
    const namedRivals = siblings.filter(
      (other) => leadingTraits(other).said > 0 || leadingTraits(other).described > 1,
    ).length;
    const isDeclaredAnew = scored.declared !== undefined && !sameTool;
    const prior = priorOf(candidate) * (repeat && !isDeclaredAnew ? REPEAT_SHARE : 1);
    const soonBand = Math.floor(scored.soon * 5);
    return {
      prior,
      priorTrials: scored.declared ? DECLARED_TRIALS : PRIOR_TRIALS,
      contexts: [
        keyOf(1, tool, repeat, fitBand, soonBand),
        keyOf(2, recipes, repeat, trail[0], isFirst, mix(isNamed, soonBand)),
        keyOf(3, mix(recipes, repeat), mix(trail[0], trail[1]), mix(place, listUsed), mention, soonBand),
        keyOf(4, mix(tool, agent), trail[0], repeat, place),
        keyOf(5, tool, mention, repeat, afterUser),
        keyOf(6, mix(agent, repeat), afterUser, sameTool, place, +(listUsed > 0)),
        keyOf(7, recipes, repeat, age, loosest),
        keyOf(8, tool, toolsCalled, repeat, isFirst, afterUser),
        keyOf(9, id, repeat),
        keyOf(10, mix(place, listUsed), repeat, sameTool, mention, usedElsewhere),
        keyOf(11, mix(tool, trail[0]), echoes, repeat, isFirst, isNamed),
        keyOf(12, mix(tool, agent), mix(isNamed, +(namedRivals > 0)), repeat, afterUser, +(scored.timesCalled > 0)),
        keyOf(13, agent, Math.floor(prior * 4), afterUser),
        keyOf(14, mix(tool, agent), mix(trail[0], echoes), repeat, isFirst),
        keyOf(15, recipes, agent, repeat, isFirst),
      ],
      chances: [
        scored.soon,
        scored.next,
        scored.transition,
        fit,
        scored.next * fit,
        fit / candidate.bestFit,
        priorOf(candidate) / total,
      ],
      facts: [
        ...(Object.values(traits) as number[]),
        repeat,
        rank,
        order,
        loosest,
        afterUser,
        sameTool,
        echoes,
        namedRivals,
        siblings.length,
        choices.length,
        +situation.wasFruitless,
        +(situation.writeEntry >= 0) + +(situation.writeEntry > situation.userEntry),
        countBin(stepsSinceUser),
        countBin(userTurns),
        countBin(calls.length),
        countBin(lastWidth),
        countBin(situation.widestStep),
        countBin(scored.timesCalled),

        shareBin(candidate.bestFit),
        shareBin(Math.min(1, total / 3)),
        shareBin(scored.named),
        shareBin(scored.kinship),
        scored.supply,
        ...intentBins(scored.intent),
        shareBin(lastUserWords.share(descriptionWords)),
        shareBin(situation.replyWords.share(nameWords)),
      ],
    };
  });
}

/** For the question "given that it comes soon, is it in the very next step?". */
export function imminenceOf(evidence: Evidence, { tool, rank }: Candidate): Evidence {
  const prior = Math.min(0.97, tool.next / tool.soon) * (rank === 0 ? 1 : 0.5);
  return { ...evidence, prior, chances: [...evidence.chances, evidence.prior] };
}
