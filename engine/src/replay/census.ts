import { stepsOf } from '../recording';
import { type ReplayRecording, spread } from './script';

/** Below this, nine tool results in ten came too fast for a real system: they were simulated, or stamped afterwards. */
const LEAST_REAL_LATENCY_MS = 50;

/** Logs up to the first size are replayed whole. Of larger ones a sample is, so that time and memory stay bounded. */
const WHOLE = { steps: 16_000, characters: 16_000_000 };
const SAMPLE = { steps: 8000, characters: 6_000_000 };

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

/** A first pass over the logs: what they hold, and which runs to replay. */
export function takeCensus(recordings: Iterable<ReplayRecording>) {
  const runs: { id: string; order: number; steps: number; characters: number }[] = [];
  const callsByTool = new Map<string, number>();
  const latencies: number[] = [];
  for (const recording of recordings) {
    const steps = stepsOf(recording);
    const calls = steps.flatMap((step) => step.calls);
    for (const { tool, durationMs } of calls) {
      callsByTool.set(tool, (callsByTool.get(tool) ?? 0) + 1);
      if (durationMs !== undefined && !recording.measured) latencies.push(durationMs);
    }
    const texts = [...steps.map((step) => step.text), ...calls.map((call) => call.result ?? '')];
    const characters = texts.reduce((sum, text) => sum + text.length, 0);
    runs.push({ id: recording.id, order: spread(recording.id), steps: steps.length, characters });
  }

  const sample = new Set<string>();
  const fits = (measure: keyof typeof WHOLE) => runs.reduce((sum, run) => sum + run[measure], 0) <= WHOLE[measure];
  const room = { ...(fits('steps') && fits('characters') ? WHOLE : SAMPLE) };
  for (const { id, steps, characters } of runs.sort((a, b) => a.order - b.order)) {
    if (steps > room.steps || characters > room.characters) continue;
    room.steps -= steps;
    room.characters -= characters;
    sample.add(id);
  }
  const trustTimestamps = (quantile(latencies, 0.9) ?? 0) >= LEAST_REAL_LATENCY_MS;
  return { recordings: runs.length, callsByTool, sample, trustTimestamps };
}
