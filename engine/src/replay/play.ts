import type { Engine } from '../api';
import { createEngine } from '../engine';
import type { Listener } from '../events';
import type { PolicyInput } from '../policy';
import type { SavedModel } from '../predict';
import type { Tool, ToolContext } from '../tool';
import { VirtualClock } from '../virtual-clock';
import { Actor } from './actor';
import { keyOf, type Script } from './script';
import type { Answer } from './stand-ins';
import type { Footprint } from './traffic';

export type ReplayTool = Omit<Tool, 'handler'>;

export interface Stage {
  tools: ReplayTool[];
  policy?: PolicyInput;
  model?: SavedModel;
  standIn: (tool: string, args: unknown) => Answer;
  /** Every run's place in time, played or not. Without it, the runs follow one another. */
  traffic?: Footprint[];
  onEvent: Listener;
  onPlayed?: (script: Script) => void;
  signal?: AbortSignal;
}

const BYSTANDER = '(bystander)';

/** Runs the real engine over `scripts` on a virtual clock. The model is frozen, so it never learns what it plays. */
export async function play(scripts: Script[], stage: Stage): Promise<void> {
  const { tools, policy, model, standIn, traffic, onEvent, onPlayed, signal } = stage;
  const starts = traffic?.map(({ startAt }) => startAt) ?? [scripts[0]?.startAt ?? 0];
  const clock = new VirtualClock(starts.reduce((a, b) => Math.min(a, b), starts[0] ?? 0));

  const handlerOf = (tool: string) => async (args: unknown, call: ToolContext) => {
    const { result, durationMs } =
      (call.extra as Answer | undefined) ?? (call.context as Actor).coming(keyOf(tool, args)) ?? standIn(tool, args);
    await clock.sleep(durationMs, call.signal);
    return result;
  };
  const engine = createEngine({
    clock,
    model,
    tools: tools.map((tool) => ({ ...tool, handler: handlerOf(tool.name) })),
    // A replayed tool has no capacity to protect.
    policy: { ...policy, learnOnline: false, controlShare: 0, auditShare: 0, maxInFlightPerUpstream: 1_000_000 },
  });
  engine.subscribe((event) => {
    if (!event.sessionId || event.agent !== BYSTANDER) onEvent(event);
  });

  async function perform(script: Script) {
    signal?.throwIfAborted();
    const { id, principal = id, agent } = script;
    const actor = new Actor(script, clock);
    await actor.play(engine.session({ id, principal, agent, context: actor }));
    onPlayed?.(script);
  }
  async function inTurn() {
    for (const script of scripts) await perform(script);
  }
  async function together(footprints: Footprint[]) {
    const unplaced = new Map(scripts.map((script) => [script.id, script]));
    const running: Promise<void>[] = [];
    for (const footprint of footprints.toSorted((a, b) => a.startAt - b.startAt)) {
      const script = unplaced.get(footprint.id);
      unplaced.delete(footprint.id);
      if (!script && !footprint.writes.length) continue;
      await clock.sleep(footprint.startAt - clock.now());
      signal?.throwIfAborted();
      const run = script ? perform(script) : writeOnly(footprint, engine, clock);
      // Its failure is raised below, once every run has started.
      run.catch(() => {});
      running.push(run);
    }
    await Promise.all(running);
    for (const script of unplaced.values()) await perform(script);
  }
  await clock.run((traffic ? together(traffic) : inTurn()).finally(() => engine.close()));
}

async function writeOnly({ id, principal, writes }: Footprint, engine: Engine, clock: VirtualClock) {
  const session = engine.session({ id, principal, agent: BYSTANDER, speculate: false, learn: false });
  await Promise.all(
    writes.map(async ({ tool, args, durationMs, afterMs }) => {
      await clock.sleep(afterMs);
      await session.call(tool, args, { extra: { result: '', durationMs } });
    }),
  );
  await session.end();
}
