import { randomUUID } from 'node:crypto';
import type { Engine, EngineOptions } from './api';
import { Core } from './core';
import { episodeOf } from './episode';
import { parsePolicy } from './policy';
import type { Episode } from './predict';
import type { Recording } from './recording';
import { assertRuntime } from './runtime';
import { normalScope } from './scope';
import { LiveSession } from './session/session';

const RECORDINGS_PER_SLICE = 4;

export function createEngine(options: EngineOptions = {}): Engine {
  assertRuntime();
  const core = new Core(options);
  const { tools, writes, predictor, learner, background } = core;
  const sessions = new Map<string, LiveSession>();
  const told = { shapes: '', rules: '' };

  /** Makes a change to the policy or the tools, and brings everything that is under way into line with it. */
  function reconfigure(change: () => void): void {
    change();
    const now = tools.all();
    writes.rememberMs = now.reduce((longest, tool) => Math.max(longest, tool.settings.replicaLagMs), 0);
    core.health.keepOnly(now);
    tellPredictor();
    for (const session of sessions.values()) session.review();
  }

  function tellPredictor(): void {
    const { transitions, projections } = core.policy;
    const shapes = JSON.stringify(
      tools
        .all()
        .map(({ declaration, settings }) => [declaration.identity, declaration.description, settings.readOnly]),
    );
    const rules = JSON.stringify([transitions, projections]);
    if (shapes !== told.shapes) background.guard('prediction', () => predictor.setTools(tools.shapes()));
    if (rules !== told.rules) background.guard('prediction', () => predictor.setRules({ transitions, projections }));
    Object.assign(told, { shapes, rules });
  }

  async function episodesOf(recordings: Recording[]): Promise<Episode[]> {
    const episodes: Episode[] = [];
    for (const recording of recordings) {
      if (episodes.push(episodeOf(recording, core.redact)) % RECORDINGS_PER_SLICE === 0) await learner.pause();
    }
    return episodes;
  }

  async function flush(): Promise<void> {
    background.flush();
    await learner.idle();
    background.flush();
  }

  reconfigure(() => tools.register(options.tools ?? [], 'none'));
  if (options.model) predictor.load(options.model);

  return {
    session(given = {}) {
      const key = JSON.stringify([given.id ?? randomUUID(), given.principal]);
      return sessions.getOrInsertComputed(key, () => new LiveSession(core, { ...given }, () => sessions.delete(key)));
    },
    subscribe: (listener) => core.events.subscribe(listener),
    get policy() {
      return core.policy;
    },
    setPolicy: (policy) => reconfigure(() => tools.setPolicy((core.policy = parsePolicy(policy)))),
    setTools: (given) => reconfigure(() => tools.register(given, 'none')),
    addTools: (given) => reconfigure(() => tools.register(given, 'others')),
    tools: () => tools.all().map((tool) => tool.declaration),
    health: () =>
      tools.all().map((tool) => core.health.of(tool).describe(tool.name, core.policy.maxInFlightPerUpstream)),
    resetBreaker(name) {
      const tool = tools.get(name);
      if (tool) core.health.of(tool).reset();
    },
    announceWrite: ({ source = 'an outside system', ...scope } = {}) =>
      writes.during({ tool: source }, normalScope(scope), () => undefined),
    hold(reason) {
      if (reason !== core.heldFor) reconfigure(() => (core.heldFor = reason));
    },
    setWasteElsewhere: (waste) => core.budgets.setElsewhere(waste),
    learn: (recordings) => learner.learn(() => episodesOf(recordings)),
    learnEpisodes: (episodes) => learner.learn(() => episodes),
    saveModel: () => predictor.save(),
    loadModel: (model) => predictor.load(model),
    describeModel: () => predictor.describe(),
    flush,
    close() {
      for (const session of sessions.values()) session.close('closed');
      return flush();
    },
  };
}
