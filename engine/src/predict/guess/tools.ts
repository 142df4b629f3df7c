import type { KnownTool } from '../catalog';
import { transitionChance } from '../habits/graph';
import { intentBins, probe, shiftOf, type Intent } from '../intent/probe';
import { USER, type Situation } from '../situation';
import type { Counter } from '../stats/counter';
import { logit, probabilityBin, sigmoid } from '../stats/math';
import type { Weights } from '../stats/weights';
import { keyOf, mix } from '../text/hash';
import { T } from '../tune';
import type { Knowledge } from './knowledge';
import { standingOf, type Cues, type Standing } from './tool-features';

const SHORTLIST = 24;
/** A word points to a tool if no more than this many are described with it. */
const DISTINCTIVE = 3;
const UNHEARD_OF = 0.02;
/** With nothing else to go by: the tools that the last result could feed share this chance. */
const FED_BY_RESULT = 0.5;
const WORD_SCALE = T('wscale', 0.3);
const RATE = T('trate', 0.15);
const SHARED_RATE = T('tshared', 0.3);
const WORD_RATE = T('twrate', 0.2);

/** The two questions asked of a tool. */
export const [NEXT, SOON] = [0, 1];

export interface ToolCandidate extends Standing {
  tool: KnownTool;
  /** From the Markov graph alone. */
  transition: number;
  /** How the user's last message points to it. */
  intent: Intent;
  declared: { from: string; probability: number } | undefined;
}

/** The reads whose required arguments all stand, under their own names, in the last entry. */
function fedByLastEntry({ pool, entries }: Situation, { catalog }: Knowledge): KnownTool[] {
  const filled = new Map<KnownTool, number>();
  for (const [origin, [latest]] of pool) {
    if (latest!.entry !== entries - 1) continue;
    for (const tool of catalog.takersOf(origin).slice(0, SHORTLIST)) filled.set(tool, (filled.get(tool) ?? 0) + 1);
  }
  return [...filled].flatMap(([tool, count]) => (count >= tool.required.length ? [tool] : []));
}

/** A bounded number of reads worth scoring, so that a step costs the same however many tools there are. */
export function shortlist(situation: Situation, knowledge: Knowledge, streamedWords: number[] = []): ToolCandidate[] {
  const { catalog, habits } = knowledge;
  const successors = habits.graph.successors(situation);
  const declared = situation.lastTools.flatMap((tool) => catalog.declaredAfter(tool));
  const fed = fedByLastEntry(situation, knowledge).filter(
    ({ hash }) => !situation.calls.some(({ tool }) => tool === hash),
  );
  const listed = new Set<KnownTool>();
  const offer = (tool?: KnownTool) => tool?.readOnly && listed.size < SHORTLIST && listed.add(tool);
  const offerDescribed = (words: readonly number[]) => {
    for (const word of words)
      if (catalog.describedWith(word).length <= DISTINCTIVE) catalog.describedWith(word).forEach(offer);
  };
  const offerCommonest = (counter: Counter) =>
    counter
      .ranked()
      .slice(0, SHORTLIST / 2)
      .forEach(([name]) => offer(catalog.tools.get(name)));
  for (const { to } of declared) offer(catalog.tools.get(to));
  offerDescribed(streamedWords);
  successors.slice(0, 2).forEach(offerCommonest);
  fed.forEach(offer);
  offerDescribed(situation.request);
  offerCommonest(successors[2]);
  if (catalog.reads.length <= SHORTLIST) catalog.reads.forEach(offer);

  const tools = [...listed];
  const intents = probe(situation.requestGist, tools, knowledge);
  return tools.map((tool, i) => {
    const intent = intents[i]!;
    const rule = declared.filter(({ to }) => to === tool.name).sort((a, b) => b.probability - a.probability)[0];
    const asked = situation.trail[0] === USER ? sigmoid(logit(UNHEARD_OF) + Math.max(0, shiftOf(intent))) : UNHEARD_OF;
    const prior = rule?.probability ?? (fed.includes(tool) ? FED_BY_RESULT / fed.length : asked);
    const transition = transitionChance(successors, tool.name, prior, rule !== undefined);
    const standing = standingOf(tool, situation, knowledge);
    const isNew = +(standing.timesCalled === 0);
    standing.features.push(
      mix(26, probabilityBin(transition) >> 1),
      ...intentBins(intent).map((bin, at) => keyOf(27, at, bin, isNew)),
    );
    return { tool, transition, intent, declared: rule, ...standing };
  });
}

const saltOf = ({ tool }: ToolCandidate, question: number) => mix(tool.hash, question);
const wordSaltOf = ({ tool, timesCalled }: ToolCandidate, question: number) =>
  keyOf(tool.hash, question, +(timesCalled > 0));

/** The graph's chance, corrected by a logistic regression on the state and the words. */
export function toolChance(weights: Weights, candidate: ToolCandidate, cues: Cues, question: number): number {
  const salt = saltOf(candidate, question);
  const byEvents =
    weights.sum(cues.events, salt) + weights.sum(candidate.features, salt) + weights.sum(candidate.features, question);
  return sigmoid(
    logit(candidate.transition) + byEvents + WORD_SCALE * weights.sum(cues.words, wordSaltOf(candidate, question)),
  );
}

export function trainTool(
  weights: Weights,
  candidate: ToolCandidate,
  cues: Cues,
  question: number,
  came: boolean,
  weight: number,
): void {
  const error = +came - toolChance(weights, candidate, cues, question);
  if (Math.abs(error) < 0.02) return;
  const salt = saltOf(candidate, question);
  weights.nudge(cues.events, salt, weight * error, RATE);
  weights.nudge(candidate.features, salt, weight * error, RATE);
  weights.nudge(candidate.features, question, weight * error, SHARED_RATE);
  weights.nudge(cues.words, wordSaltOf(candidate, question), weight * error, WORD_RATE);
}
