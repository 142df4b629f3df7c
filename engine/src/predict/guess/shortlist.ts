import type { KnownTool } from '../known-tool';
import { transitionChance } from '../habits/chain';
import { intentBins, probe, shiftOf, type Intent } from '../intent/probe';
import { USER, type Situation } from '../situation';
import type { Counter } from '../stats/counter';
import { logit, probabilityBin, sigmoid } from '../stats/math';
import { keyOf } from '../text/hash';
import { wordsOf } from '../text/words';
import type { DeclaredRules } from '../types';
import type { Knowledge } from './knowledge';
import { standingOf, type Standing } from './tool-features';

const MOST_TOOLS = 20;
/** A word points to a tool if no more than this many are described with it. */
const DISTINCTIVE = 3;
const UNHEARD_OF = 0.02;
/** With nothing else to go by, the tools that the last result could feed share this chance. */
const FED_BY_RESULT = 0.5;

export interface ToolCandidate {
  tool: KnownTool;
  standing: Standing;
  /** That it is in the next step, and that it comes soon, by the Markov graph alone. */
  transition: number;
  reach: number;
  /** How the user's last message points to it. */
  intent: Intent;
  declared: DeclaredRules['transitions'][number] | undefined;
}

/** The uncalled reads whose required arguments all stand, under their own names, in the last entry. */
function fedByLastEntry({ pool, entries, calls }: Situation, { catalog }: Knowledge): KnownTool[] {
  const filled = new Map<KnownTool, number>();
  for (const [origin, found] of pool) {
    if (found[0]!.entry !== entries - 1) continue;
    for (const tool of catalog.takersOf(origin).slice(0, MOST_TOOLS)) filled.set(tool, (filled.get(tool) ?? 0) + 1);
  }
  return [...filled.keys()].filter(
    (tool) => filled.get(tool)! >= tool.required.length && !calls.some((call) => call.tool === tool.hash),
  );
}

/** A bounded number of reads worth scoring, so that a step costs the same however many tools there are. */
export function shortlist(situation: Situation, knowledge: Knowledge, streamedText: string): ToolCandidate[] {
  const { catalog, habits } = knowledge;
  const [next, soon] = [habits.graph.next.successors(situation), habits.graph.soon.successors(situation)];
  const rules = catalog.declaredAfter(situation.lastTools);
  const fed = fedByLastEntry(situation, knowledge);
  const listed = new Set<KnownTool>();
  const offer = (tool?: KnownTool) => tool?.readOnly && listed.size < MOST_TOOLS && listed.add(tool);
  const offerDescribed = (words: readonly number[]) =>
    words.map(catalog.describedWith).forEach((tools) => tools.length <= DISTINCTIVE && tools.forEach(offer));
  const offerCommonest = (counter: Counter) =>
    counter.ranked().forEach(([name], rank) => rank < MOST_TOOLS / 2 && offer(catalog.tools.get(name)));

  for (const name of rules.keys()) offer(catalog.tools.get(name));
  offerDescribed(wordsOf(streamedText));
  [next.second, next.first, soon.first].forEach(offerCommonest);
  fed.forEach(offer);
  offerDescribed(situation.request);
  offerCommonest(next.anywhere);
  if (catalog.reads.length <= MOST_TOOLS) catalog.reads.forEach(offer);

  const tools = [...listed];
  return probe(situation.requestGist, tools, knowledge).map((intent, i) => {
    const tool = tools[i]!;
    const declared = rules.get(tool.name);
    const asked = situation.trail[0] === USER ? Math.max(0, shiftOf(intent)) : 0;
    const unruled = fed.includes(tool) ? FED_BY_RESULT / fed.length : sigmoid(logit(UNHEARD_OF) + asked);
    const prior = declared?.probability ?? unruled;
    const transition = transitionChance(next, tool.name, prior, declared !== undefined);
    const reach = transitionChance(soon, tool.name, prior, declared !== undefined);
    const standing = standingOf(tool, situation, knowledge);
    const [cosine, lead] = intentBins(intent);
    const isNew = +(standing.timesCalled === 0);
    standing.features.push(
      keyOf(26, probabilityBin(transition) >> 2, probabilityBin(reach) >> 2),
      keyOf(27, cosine, isNew),
      keyOf(28, lead, isNew),
    );
    return { tool, transition, reach, intent, declared, standing };
  });
}
