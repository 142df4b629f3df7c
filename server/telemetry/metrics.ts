import type { Engine } from '@forerun/engine';
import {
  addEvent,
  addTally,
  emptyTally,
  figuresOf,
  MODEL_TOOL,
  type Counter as Counted,
  type SessionEvent,
  type Tally,
} from '@forerun/engine/events';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** Callers choose tool names, so past this many the rest share one label. */
const MAX_TOOLS = 1000;
const WAIT_BUCKETS = [0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30];

const COUNTERS: [name: string, counted: Counted, help: string][] = [
  ['speculative_launches_total', 'launches', 'Reads launched on a prediction.'],
  ['speculative_commits_total', 'commits', 'Predicted reads that served a real call.'],
  ['speculative_discards_total', 'discards', 'Predicted reads that ended unused.'],
  ['speculative_skips_total', 'skips', 'Likely calls that were not launched.'],
  ['speculative_saved_seconds_total', 'savedMs', 'Waiting spared by early reads, along the critical path.'],
  ['speculative_wasted_cost_total', 'wastedCost', 'Cost of discarded and audited calls.'],
  ['speculative_stream_launches_total', 'streamLaunches', 'Reads started as soon as the model had streamed them.'],
  ['speculative_stream_commits_total', 'streamCommits', 'Streamed reads that served a real call.'],
  ['speculative_model_launches_total', 'modelLaunches', 'Model turns started ahead.'],
  ['speculative_model_commits_total', 'modelCommits', 'Model turns started ahead and used.'],
  ['speculative_model_saved_seconds_total', 'modelSavedMs', 'Waiting spared by run-ahead.'],
  ['speculative_wasted_tokens_total', 'wastedTokens', 'Tokens spent on discarded model turns.'],
  ['speculative_audits_total', 'audits', 'Commits that were run again to check freshness.'],
  ['speculative_audits_differed_total', 'auditsDiffered', 'Audits whose answer had moved.'],
  ['forerun_calls_total', 'calls', 'Tool calls that an agent made.'],
  ['forerun_reads_total', 'reads', 'Those of them that were read-only.'],
];

const RATES = [
  ['speculative_hit_rate', 'hitRate', 'Commits over launches, since this process started.'],
  ['speculative_waste_rate', 'wasteRate', 'Discards over launches, since this process started.'],
  ['speculative_coverage', 'coverage', 'Commits over real reads, since this process started.'],
] as const;

/** One project's figures since this process started. */
export function createMetrics(project: string, engine: Pick<Engine, 'health'>) {
  const registry = new Registry();
  const tallies = new Map<string, Tally>();
  const figures = () => figuresOf(tallies.values().reduce(addTally, emptyTally()));
  const byTool = { registers: [registry], labelNames: ['project', 'tool'] };

  for (const [name, counted, help] of COUNTERS) {
    new Counter({
      ...byTool,
      name,
      help,
      collect() {
        this.reset();
        const scale = counted.endsWith('Ms') ? 1000 : 1;
        for (const [tool, tally] of tallies) {
          const applies = (tool === MODEL_TOOL) === (counted.startsWith('model') || counted === 'wastedTokens');
          if (applies || tally[counted]) this.inc({ project, tool }, tally[counted] / scale);
        }
      },
    });
  }
  for (const [name, rate, help] of RATES) {
    new Gauge({
      ...byTool,
      name,
      help,
      collect() {
        // NaN is how Prometheus says that there is nothing to divide by yet.
        this.set({ project }, figures()[rate] ?? NaN);
      },
    });
  }
  new Gauge({
    ...byTool,
    name: 'speculative_breaker_open',
    help: "1 while a tool's breaker holds speculation back.",
    collect() {
      this.reset();
      for (const { tool, state } of engine.health()) this.set({ project, tool }, Number(state === 'open'));
    },
  });
  const waits = new Histogram({
    ...byTool,
    name: 'forerun_call_wait_seconds',
    help: 'How long an agent waited for a call.',
    buckets: WAIT_BUCKETS,
  });

  function add(event: SessionEvent) {
    if (!('tool' in event)) return;
    const tool = tallies.has(event.tool) || tallies.size < MAX_TOOLS ? event.tool : '(other)';
    addEvent(tallies.getOrInsertComputed(tool, emptyTally), event);
    if (event.type === 'call.ended') waits.observe({ project, tool }, event.durationMs / 1000);
  }

  return { registry, figures, add };
}

export type Metrics = ReturnType<typeof createMetrics>;
