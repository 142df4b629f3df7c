import type { EngineEvent } from '../events';
import { play, type Stage } from './play';
import { Score } from './score';
import { callsOf, type ReplayRecording, scriptOf, type Timing } from './script';
import { createStandIns } from './stand-ins';
import { readsOf, withUnlisted } from './tools';

export interface ReplayOptions extends Pick<Stage, 'tools' | 'policy' | 'model' | 'signal'> {
  /** By default, timestamps are taken as they are. */
  timing?: Timing;
}

/** Plays recordings one after another, with the model as given, and keeps every event. */
export async function replay(
  recordings: ReplayRecording[],
  { timing = { trustTimestamps: true }, ...stage }: ReplayOptions,
) {
  const scripts = recordings.map((recording) => scriptOf(recording, timing));
  const tools = withUnlisted(
    stage.tools,
    scripts.flatMap(callsOf).map((call) => call.tool),
  );
  const events: EngineEvent[] = [];
  await play(scripts, {
    ...stage,
    tools,
    standIn: createStandIns(scripts, timing),
    onEvent: (event) => events.push(event),
  });
  const score = new Score();
  const reads = readsOf(tools, stage.policy);
  for (const event of events) score.addEvent(event);
  for (const script of scripts) score.addScript(script, reads);
  return { events, figures: score.figures, byTool: score.byTool };
}
