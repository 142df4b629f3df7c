import { DECLARED_TRIALS } from '../habits/chain';
import { USER, type Situation } from '../situation';
import type { Evidence } from '../stats/encode';
import { countBin, shareBin } from '../stats/math';
import { keyOf, mix } from '../text/hash';
import type { Candidate } from './candidates';
import { linkOf } from './links';
import { isNamedByUser } from './traits';

const PRIOR_TRIALS = 2;
/** Until counts say otherwise, an agent is unlikely to repeat a call. */
const REPEAT_SHARE = 0.1;
/** A tool this likely, that the user spoke of first, may well be called first. */
const LIKELY_TOOL = 0.3;

/** Whether this exact call was made: 1 before the last write, 2 before the user last spoke, 3 since. */
function repeatOf({ id }: Candidate, { calls, userEntry, writeEntry }: Situation): number {
  const entry = calls.findLast((call) => call.id === id)?.entry;
  if (entry === undefined) return 0;
  return entry <= writeEntry ? 1 : entry < userEntry ? 2 : 3;
}

/** What is the same for every candidate of one moment. */
function sceneOf(candidates: Candidate[], situation: Situation) {
  const { trail, calls, writeEntry } = situation;
  const afterUser = +(trail[0] === USER);
  const echoes = afterUser ? 0 : 1 + Math.min(situation.echoes, 4);
  const total = candidates.reduce((sum, { prior }) => sum + prior, 0);
  const lastWidth = calls.filter(({ entry }) => entry === calls.at(-1)!.entry).length;
  const counts = [situation.stepsSinceUser, situation.userTurns, calls.length, lastWidth, situation.widestStep];
  const written = +(writeEntry >= 0) + +(writeEntry > situation.userEntry);
  return {
    afterUser,
    echoes,
    total,
    toolsCalled: [...new Set(calls.map(({ tool }) => tool))].reduce((all, tool) => all ^ tool, 0),
    uncalled: [...new Set(candidates.map(({ tool }) => tool))].filter(({ standing }) => standing.timesCalled === 0),
    unmade: candidates.filter((candidate) => !repeatOf(candidate, situation)),
    facts: [afterUser, echoes, +situation.wasFruitless, written, ...counts.map(countBin)],
  };
}

function evidenceFor(
  candidate: Candidate,
  order: number,
  scene: ReturnType<typeof sceneOf>,
  situation: Situation,
): Evidence {
  const { agent, trail } = situation;
  const { afterUser, echoes } = scene;
  const { tool: scored, id, choices, fit, rank, traits } = candidate;
  const { said, described, describedLately, place, listUsed, age, usedElsewhere } = traits;
  const { standing } = scored;
  const tool = scored.tool.hash;
  const repeat = repeatOf(candidate, situation);
  const recipes = choices.reduce((hash, { sightings }) => mix(hash, sightings[0]!.recipe.hash), tool);
  const mention = keyOf(said, described, +(describedLately > 1));
  const [isNamed, sameTool, isFirst] = [+isNamedByUser(traits), +(trail[0] === tool), +(rank === 0)];
  const loosestLink = choices.reduce(
    (worst, choice, i) => (i ? Math.max(worst, linkOf(choices[i - 1]!, choice).relation) : 0),
    0,
  );
  const rivals = scene.unmade.filter((other) => other.tool === scored && other !== candidate);
  const namedRivals = rivals.filter((other) => isNamedByUser(other.traits)).length;
  // A declared rule holds each time its first tool is called again.
  const prior = candidate.prior * (repeat && !(scored.declared && !sameTool) ? REPEAT_SHARE : 1);
  const rivalNamed = Math.max(0, ...scene.uncalled.map((other) => (other === scored ? 0 : other.standing.named)));
  const toolsAhead = scene.uncalled.filter(
    ({ soon, standing: { mentionAt } }) => soon > LIKELY_TOOL && mentionAt >= 0 && mentionAt < standing.mentionAt,
  );
  const soonBand = Math.floor(scored.soon * 5);
  return {
    prior,
    priorTrials: scored.declared ? DECLARED_TRIALS : PRIOR_TRIALS,
    contexts: [
      keyOf(1, tool, repeat, Math.floor(fit * 4), soonBand),
      keyOf(2, recipes, repeat, trail[0], isFirst, mix(isNamed, soonBand)),
      keyOf(3, mix(recipes, repeat), mix(trail[0], trail[1]), mix(place, listUsed), mention, soonBand),
      keyOf(4, mix(tool, agent), trail[0], repeat, place),
      keyOf(5, tool, mention, repeat, afterUser),
      keyOf(6, mix(agent, repeat), afterUser, sameTool, place, +(listUsed > 0)),
      keyOf(7, recipes, repeat, age, loosestLink),
      keyOf(8, tool, scene.toolsCalled, repeat, isFirst, afterUser),
      keyOf(9, id, repeat),
      keyOf(10, mix(place, listUsed), repeat, sameTool, mention, usedElsewhere),
      keyOf(11, mix(tool, trail[0]), echoes, repeat, isFirst, isNamed),
      keyOf(12, mix(tool, agent), mix(isNamed, +(namedRivals > 0)), repeat, afterUser, +(standing.timesCalled > 0)),
      keyOf(13, agent, Math.floor(prior * 4), afterUser),
      keyOf(14, mix(tool, agent), mix(trail[0], echoes), repeat, isFirst),
      keyOf(15, recipes, agent, repeat, isFirst),
      keyOf(16, mix(tool, agent), trail[0], repeat, mix(isNamed, +(namedRivals > 0)), +(place > 0)),
    ],
    chances: [
      scored.soon,
      scored.next,
      scored.transition,
      scored.reach,
      scored.wordless,
      fit,
      scored.next * fit,
      fit / candidate.bestFit,
      candidate.prior / scene.total,
      (scored.soon * fit) / candidate.bestFit,
      scored.byName,
      standing.namedAnywhere,
      (1 + standing.named - rivalNamed) / 2,
    ],
    facts: scene.facts.concat(
      Object.values(traits) as number[],
      [repeat, rank, order, loosestLink, sameTool, namedRivals, rivals.length, countBin(choices.length)],
      [countBin(standing.timesCalled), standing.supply, Math.min(3, toolsAhead.length)],
      // A fact may lower a score as it rises, so none holds the call's own chance: a stand-in's is lowest where it came.
      [
        (scene.total - candidate.prior) / 3,
        standing.named,
        standing.kinship,
        situation.replyWords.share(scored.tool.nameWords),
      ].map(shareBin),
    ),
  };
}

/** What the second stage weighs, for each candidate of one moment. */
export function evidenceOf(candidates: Candidate[], situation: Situation): Evidence[] {
  const scene = sceneOf(candidates, situation);
  return candidates.map((candidate, order) => evidenceFor(candidate, order, scene, situation));
}
