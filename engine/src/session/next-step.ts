import type { ReplySummary } from '../api';
import type { Core } from '../core';
import { fingerprint } from '../fingerprint';
import type { JsonArgs } from '../json';
import { latencyOf } from '../schedule/gate';
import { looksAhead } from '../schedule/plan';
import { streamedCandidate, type Candidate } from './candidate';
import type { Outlook } from './outlook';

/** The calls that a reply is expected, or known, to make. */
export interface NextStep {
  calls: Candidate[];
  probability: number;
}

/** The step after a guess cannot be counted until it is forecast, so it is taken to hold this many calls. */
const WIDE_STEP = 2;

const NO_STEP: NextStep = { calls: [], probability: 0 };

export const keysOf = ({ calls }: NextStep): string[] => calls.map((call) => call.key);

/** A reply that is in leaves no doubt about its calls. */
export function callsOf({ calls }: ReplySummary): NextStep {
  const known = calls.flatMap(({ tool, args }): Candidate[] => {
    const key = fingerprint(tool, args);
    return key ? [{ ...streamedCandidate(key, tool, args as JsonArgs), trigger: 'prediction' }] : [];
  });
  return known.length && known.length === calls.length ? { calls: known, probability: 1 } : NO_STEP;
}

/** A predicted history holds a reply's calls and nothing else, so only such a reply can be built on. */
export const isBare = ({ text, opaque }: ReplySummary): boolean => !text && !opaque;

const wholeSteps = new WeakMap<Outlook, NextStep>();

/** The model's whole reply: as it came, or else the likeliest. */
export function wholeStep(outlook: Outlook, reply: ReplySummary | undefined): NextStep {
  if (reply) return isBare(reply) ? callsOf(reply) : NO_STEP;
  let step = wholeSteps.get(outlook);
  if (!step) {
    const [likeliest] = outlook.forecast.nextSteps();
    const calls = likeliest?.calls.flatMap((guess) => outlook.candidateOf(guess) ?? []) ?? [];
    step =
      calls.length && calls.length === likeliest?.calls.length
        ? { calls, probability: likeliest.probability }
        : NO_STEP;
    wholeSteps.set(outlook, step);
  }
  return step;
}

const likeliestNext = ({ candidates }: Outlook) =>
  candidates.toSorted((a, b) => b.nextProbability - a.nextProbability)[0];

/** Whether the model is too quick here for this many calls like its likeliest to be hidden. */
export function isHurried(core: Core, outlook: Outlook, calls: number): boolean {
  const tool = core.tools.get(likeliestNext(outlook)?.tool ?? '');
  return (
    tool !== undefined && looksAhead({ thinkMs: outlook.forecast.thinkMs, latencyMs: latencyOf(core, tool) }, calls)
  );
}

export const expectedCalls = ({ candidates }: Outlook): number =>
  candidates.reduce((sum, call) => sum + call.nextProbability, 0);

/** The likeliest next call, where the model may be too quick for the step after it to be hidden otherwise. */
export function hurriedStep(core: Core, outlook: Outlook): NextStep {
  const call = likeliestNext(outlook);
  return call && isHurried(core, outlook, WIDE_STEP) ? { calls: [call], probability: call.nextProbability } : NO_STEP;
}
