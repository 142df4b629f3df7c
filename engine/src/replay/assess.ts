import { parsePolicy, type PolicyInput } from '../policy';
import { takeCensus } from './census';
import { studyContention } from './contention';
import { foldsOf, learnFrom } from './folds';
import type { ReplayTool } from './play';
import { type Fold, partOf, rehearse, runsIn } from './rehearsal';
import type { Score } from './score';
import { type ReplayRecording, type Script, scriptOf, type Timing } from './script';
import { createStandIns } from './stand-ins';
import { Survey } from './survey';
import { readsOf, withUnlisted } from './tools';
import { type Footprint, footprintOf, peakOf } from './traffic';
import { type CurvePoint, recommendedThreshold, verdictOf } from './verdict';

const CURVE_THRESHOLDS = [0.3, 0.45, 0.6, 0.75, 0.9];
/** The curve and the study of contention each replay several times, so they take a part of the runs. */
const STUDY_STEPS = 3000;

export interface AssessOptions {
  tools: ReplayTool[];
  policy?: PolicyInput;
  /** Gives every tool this latency, whatever was recorded. */
  toolMs?: number;
  /** The logs have been read for the last time, and may be let go. */
  onRead?: () => void;
  onProgress?: (stage: 'learning' | 'replaying', share: number) => void;
  signal?: AbortSignal;
}

/** Reads the logs twice, and keeps only a bounded sample of them. */
function prepare(recordings: () => Iterable<ReplayRecording>, options: AssessOptions) {
  const census = takeCensus(recordings());
  const tools = withUnlisted(options.tools, [...census.callsByTool.keys()]);
  const reads = readsOf(tools, options.policy);
  const timing: Timing = { trustTimestamps: census.trustTimestamps, toolMs: options.toolMs };
  const survey = new Survey(reads);
  const sample = new Map<ReplayRecording, Script>();
  const traffic: Footprint[] = [];
  for (const recording of recordings()) {
    const script = scriptOf(recording, timing);
    survey.add(script);
    if (script.startAt) traffic.push(footprintOf(script, script.startAt, reads));
    if (census.sample.has(recording.id)) sample.set(recording, script);
  }
  return { census, tools, reads, timing, findings: survey.findings, sample, traffic };
}

async function measure(logs: ReturnType<typeof prepare>, { policy: given, onProgress, signal }: AssessOptions) {
  const { census, tools, timing, findings, sample, traffic } = logs;
  const policy = parsePolicy(given);
  const dealt = foldsOf([...sample.keys()]);
  // Logs too large to replay whole have enough runs in one fold.
  const tested = (sample.size < census.recordings ? dealt.slice(0, 1) : dealt).filter((fold) => fold.length);
  const folds: Fold[] = [];
  for (const fold of tested) {
    signal?.throwIfAborted();
    onProgress?.('learning', folds.length / tested.length);
    const model = await learnFrom(dealt.filter((other) => other !== fold).flat(), { tools, policy });
    folds.push({ model, scripts: fold.map((recording) => sample.get(recording)!) });
  }

  const part = partOf(folds, STUDY_STEPS);
  const thresholds = [...new Set([...CURVE_THRESHOLDS, policy.threshold])].sort((a, b) => a - b);
  const overlap = peakOf(traffic) > 1;
  const plays = runsIn(folds) * (policy.runAhead ? 2 : 1) + runsIn(part) * (thresholds.length + (overlap ? 2 : 0));
  let played = 0;
  const scripts = [...sample.values()];
  const onPlayed = () => onProgress?.('replaying', ++played / plays);
  const stage = { tools, policy, standIn: createStandIns(scripts, timing), onPlayed, signal };

  // Where the tools' latency is assumed, so is the overlap of their writes: it is then reported apart.
  const atRecordedPace = overlap && findings.untimedCalls < findings.toolCalls / 2;
  const main = { ...stage, traffic: atRecordedPace ? traffic : undefined };
  const score = await rehearse(folds, main);
  const prefetchOnly = policy.runAhead
    ? await rehearse(folds, { ...main, policy: { ...policy, runAhead: 0 } })
    : undefined;

  const byThreshold = new Map<number, Score>();
  for (const threshold of thresholds) {
    byThreshold.set(threshold, await rehearse(part, { ...stage, policy: { ...policy, threshold } }));
  }
  const curve = [...byThreshold].map(([threshold, { figures }]): CurvePoint => {
    const { coverage, hitRate, wasteRate, speedUp } = figures;
    return { threshold, coverage, hitRate, wasteRate, speedUp };
  });
  const alone = byThreshold.get(policy.threshold)!;
  const contention = overlap ? await studyContention(part, { ...stage, traffic }, { alone, scripts }) : undefined;
  const { figures, byTool } = score;
  const runAhead = prefetchOnly && {
    depth: policy.runAhead,
    speedUpWithout: prefetchOnly.figures.speedUp,
    savedMs: figures.serialMs / prefetchOnly.figures.speedUp - figures.serialMs / figures.speedUp,
    wastedTokens: figures.wastedTokens,
    extraModelCalls: figures.extraModelCalls,
  };
  const replayed = {
    runs: runsIn(folds),
    threshold: policy.threshold,
    atRecordedPace,
    figures,
    byTool,
    curve: { runs: runsIn(part), points: curve, recommended: recommendedThreshold(curve) },
    contention,
    runAhead,
  };
  return { replayed, folds };
}

/** Would speculation pay on these logs? Each run is played by a model that learned only from other groups' runs. */
export async function assess(recordings: () => Iterable<ReplayRecording>, options: AssessOptions) {
  const logs = prepare(recordings, options);
  options.onRead?.();
  const { census, findings, reads, timing } = logs;
  const { replayed, folds = [] } = findings.reads && logs.sample.size ? await measure(logs, options) : {};
  const tools = [...census.callsByTool]
    .map(([name, calls]) => ({ name, calls, readOnly: reads.has(name) }))
    .sort((a, b) => b.calls - a.calls || a.name.localeCompare(b.name));
  const verdict = verdictOf(findings, tools.filter((tool) => tool.readOnly).length, replayed);
  return { report: { recordings: census.recordings, ...findings, timing, tools, verdict, replayed }, folds };
}

export type Report = Awaited<ReturnType<typeof assess>>['report'];
