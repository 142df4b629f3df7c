import type { ReplayRecording } from '@forerun/engine/replay';
import { recordingOf } from './collect/recording';
import { Runs } from './collect/runs';
import { digest } from './collect/sameness';
import { Traces } from './collect/traces';
import type { LoggedTool, Run, Sink, Span } from './formats/types';
import { LIMITS } from './limits';
import { BadLog } from './problems';

export interface LoggedRecording {
  /** The same whenever these logs are read. */
  key: string;
  recording: ReplayRecording;
  /** The run's id, or its traces' ids: what to load in order to build it again. */
  sources: string[];
}

/** Everything read from any number of files, with each conversation and span kept once. */
export class Logs implements Sink {
  runs = new Runs();
  traces = new Traces();
  readonly tools = new Map<string, LoggedTool>();

  run(run: Run) {
    for (const { name } of run.messages.flatMap((message) => message.calls ?? [])) this.tool({ name });
    this.runs.add(run);
  }

  span(span: Span) {
    for (const { name } of span.messages?.flatMap((message) => message.calls ?? []) ?? []) this.tool({ name });
    this.traces.add(span);
  }

  tool({ name, description, inputSchema }: LoggedTool) {
    const known = this.tools.get(name);
    if (!known && this.tools.size >= LIMITS.tools) throw new BadLog(`the logs name more than ${LIMITS.tools} tools`);
    this.tools.set(name, {
      name,
      description: description ?? known?.description,
      inputSchema: inputSchema ?? known?.inputSchema,
    });
  }

  *entries(): Generator<LoggedRecording> {
    const ids = new Set<string>();
    const entryOf = (key: string, run: Run & { id: string }, sources: string[]) => {
      // Two files may well both number their runs from 1.
      const id = ids.has(run.id) ? `${run.id}~${key.slice(0, 8)}` : run.id;
      ids.add(id);
      return { key, recording: recordingOf({ ...run, id }), sources };
    };
    for (const { key, run } of this.runs) yield entryOf(key, run, [run.id]);
    for (const { run, traceIds } of this.traces.runs()) yield entryOf(digest(run.id + traceIds[0]), run, traceIds);
  }

  clear() {
    [this.runs, this.traces] = [new Runs(), new Traces()];
  }

  countRuns() {
    let count = 0;
    for (const entries = this.entries(); !entries.next().done;) count++;
    return count;
  }

  *recordings(): Generator<ReplayRecording> {
    for (const { recording } of this.entries()) yield recording;
  }
}
