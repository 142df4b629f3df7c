import type { KnownTool } from '../catalog';
import { transitionChance } from '../habits/graph';
import { USER, type Situation } from '../situation';
import { countBin, logit, sigmoid } from '../stats/math';
import type { Weights } from '../stats/weights';
import { hashText, keyOf, mix } from '../text/hash';
import { T } from '../tune';
import type { Knowledge } from './knowledge';

const SHORTLIST = 24;
const UNHEARD_OF = 0.01;
/** With nothing else to go by: the tools that the last result could feed share this chance. */
const FED_BY_RESULT = 0.5;
const WORD_SCALE = T('wscale', 0.3);
const RATE = T('trate', 0.2);

/** The two questions asked of a tool. */
export const [NEXT, SOON] = [0, 1];

/** What bears on which tool comes next, as hashed features. */
export interface Cues {
  events: number[];
  words: number[];
}

export interface ToolCandidate {
  tool: KnownTool;
  /** From the Markov graph alone. */
  transition: number;
  declared: { from: string; probability: number } | undefined;
  timesCalled: number;
}

export function cuesOf(situation: Situation): Cues {
  const { agent, trail, stepsSinceUser, userTurns, signs, echoes } = situation;
  const afterUser = +(trail[0] === USER);
  const events = [
    mix(1, 0),
    mix(2, trail[0]),
    keyOf(3, trail[0], trail[1]),
    keyOf(4, trail[0], trail[1], trail[2]),
    keyOf(5, agent, afterUser),
    keyOf(6, agent, trail[0]),
    mix(7, countBin(stepsSinceUser)),
    keyOf(8, Math.min(userTurns, 4), afterUser),
    mix(9, +(situation.writeEntry >= 0)),
    ...new Set(situation.calls.map((call) => keyOf(10, call.tool, afterUser))),
  ];
  for (const [origin, [latest]] of situation.pool) {
    if (latest!.entry === situation.entries - 1 && latest!.start >= 0) events.push(mix(11, hashText(origin)));
  }
  if (!afterUser) events.push(keyOf(12, trail[0], Math.min(echoes, 4), +situation.wasFruitless), ...signs);
  const words = situation.request.map((word) => mix(13 + afterUser, word));
  return { events, words: afterUser ? words.concat(situation.reply.map((word) => mix(15, word))) : words };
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
export function shortlist(situation: Situation, knowledge: Knowledge): ToolCandidate[] {
  const { catalog, habits } = knowledge;
  const successors = habits.graph.successors(situation);
  const declared = situation.lastTools.flatMap((tool) => catalog.declaredAfter(tool));
  const timesCalled = (tool: KnownTool) => situation.calls.reduce((n, call) => n + +(call.tool === tool.hash), 0);
  const fed = fedByLastEntry(situation, knowledge).filter((tool) => timesCalled(tool) === 0);
  const tools = new Set<KnownTool>();
  const offer = (tool?: KnownTool) => tool?.readOnly && tools.size < SHORTLIST && tools.add(tool);
  for (const { to } of declared) offer(catalog.tools.get(to));
  for (const counter of successors.slice(0, 2)) for (const [name] of counter.ranked()) offer(catalog.tools.get(name));
  fed.forEach(offer);
  for (const word of situation.request)
    if (catalog.describedWith(word).length <= 3) catalog.describedWith(word).forEach(offer);
  for (const [name] of successors[2].ranked()) offer(catalog.tools.get(name));
  return [...tools].map((tool) => {
    const rule = declared.filter(({ to }) => to === tool.name).sort((a, b) => b.probability - a.probability)[0];
    const prior = rule?.probability ?? (fed.includes(tool) ? FED_BY_RESULT / fed.length : UNHEARD_OF);
    const transition = transitionChance(successors, tool.name, prior, rule !== undefined);
    return { tool, transition, declared: rule, timesCalled: timesCalled(tool) };
  });
}

const saltOf = ({ tool }: ToolCandidate, question: number) => mix(tool.hash, question);
const wordSaltOf = ({ tool, timesCalled }: ToolCandidate, question: number) =>
  keyOf(tool.hash, question, +(timesCalled > 0));
const ownCues = ({ timesCalled }: ToolCandidate, { events }: Cues) => [
  mix(16, Math.min(timesCalled, 3)),
  mix(events[1]!, +(timesCalled > 0)),
];

/** The graph's chance, corrected by a logistic regression on the state and the words. */
export function toolChance(weights: Weights, candidate: ToolCandidate, cues: Cues, question: number): number {
  const salt = saltOf(candidate, question);
  const byEvents = weights.sum(cues.events, salt) + weights.sum(ownCues(candidate, cues), salt);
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
  weights.nudge(ownCues(candidate, cues), salt, weight * error, RATE);
  weights.nudge(cues.words, wordSaltOf(candidate, question), weight * error, RATE);
}
