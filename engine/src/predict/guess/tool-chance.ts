import { logit, sigmoid } from '../stats/math';
import type { Weights } from '../stats/weights';
import { keyOf, mix } from '../text/hash';
import type { ToolCandidate } from './shortlist';
import type { Cues } from './tool-features';

/** A message has many words, and each says little. */
const WORD_SCALE = 0.3;
const RATE = 0.06;
const SHARED_RATE = 0.13;
const WORD_RATE = 0.45;
/** A name has few weights, and their sum is small: it is spread out, so that the trees can tell its values apart. */
const NAME_SCALE = 2.5;
const NEGLIGIBLE_ERROR = 0.02;
const RULED_OUT = logit(NEGLIGIBLE_ERROR / 2);
/** The state's weights mostly answer for themselves, since the words may only recall a task that was seen. */
const ALONE = 0.7;

/** The two questions asked of a tool: whether it is in the next step, and whether it comes soon. */
export const [NEXT, SOON] = [0, 1];

const saltOf = ({ tool }: ToolCandidate, question: number) => mix(tool.hash, question);
const wordSaltOf = ({ tool, standing }: ToolCandidate, question: number) =>
  keyOf(tool.hash, question, +(standing.timesCalled > 0));

/** The graph's log-odds, corrected by a logistic regression on the state. */
function byState(weights: Weights, candidate: ToolCandidate, cues: Cues, question: number): number {
  const salt = saltOf(candidate, question);
  const graph = question === NEXT ? candidate.transition : candidate.reach;
  const byStanding =
    weights.sum(candidate.standing.features, salt) + weights.sum(candidate.standing.features, question);
  return logit(graph) + weights.sum(cues.events, salt) + byStanding;
}

/** What the said and unsaid words of its name alone make of a tool, by the weights that all tools share. */
export const chanceByName = (weights: Weights, { standing }: ToolCandidate): number =>
  sigmoid(NAME_SCALE * weights.sum(standing.nameFeatures, SOON));

/** What the words add to those log-odds. */
const byWords = (weights: Weights, candidate: ToolCandidate, cues: Cues, question: number): number =>
  WORD_SCALE * weights.sum(cues.words, wordSaltOf(candidate, question));

/** The answer to one question, and what it would be without the words. */
export function toolChance(weights: Weights, candidate: ToolCandidate, cues: Cues, question: number) {
  const state = byState(weights, candidate, cues, question);
  return { chance: sigmoid(state + byWords(weights, candidate, cues, question)), wordless: sigmoid(state) };
}

/** What became of one tool at one moment: whether it came, for each question. */
export interface ToolDrill {
  candidate: ToolCandidate;
  cues: Cues;
  came: [next: boolean, soon: boolean];
}

export function trainTool(
  weights: Weights,
  { candidate, cues, came }: ToolDrill,
  [weight, wordWeight]: readonly [ofState: number, ofWords: number],
  pace: number,
): void {
  for (const question of [SOON, NEXT]) {
    const state = byState(weights, candidate, cues, question);
    // Summing the words is most of the work, and they seldom lift a tool that the state rules out.
    if (!came[question] && state < RULED_OUT) return;
    const wordError = +came[question]! - sigmoid(state + byWords(weights, candidate, cues, question));
    const error = ALONE * (+came[question]! - sigmoid(state)) + (1 - ALONE) * wordError;
    // A tool that was rightly not expected soon was not expected next either.
    if (error < 0 && -error < NEGLIGIBLE_ERROR) return;
    if (Math.abs(error) < NEGLIGIBLE_ERROR) continue;
    const salt = saltOf(candidate, question);
    weights.nudge(cues.events, salt, weight * error, pace * RATE);
    weights.nudge(candidate.standing.features, salt, weight * error, pace * RATE);
    weights.nudge(candidate.standing.features, question, weight * error, pace * SHARED_RATE);
    weights.nudge(cues.words, wordSaltOf(candidate, question), wordWeight * wordError, pace * WORD_RATE);
  }
}
