import type { PolicyInput } from '../policy';
import type { SavedModel } from '../predict';
import { play, type Stage } from './play';
import { Score } from './score';
import type { Script } from './script';
import { readsOf } from './tools';

/** Runs to play, with a model that has learned none of them. */
export interface Fold {
  scripts: Script[];
  model: SavedModel;
}

/** Plays every fold under one policy, into one score. */
export async function rehearse(folds: Fold[], stage: Omit<Stage, 'model' | 'onEvent'>): Promise<Score> {
  const score = new Score();
  const reads = readsOf(stage.tools, stage.policy);
  for (const { scripts, model } of folds) {
    await play(scripts, { ...stage, model, onEvent: (event) => score.addEvent(event) });
    for (const script of scripts) score.addScript(script, reads);
  }
  return score;
}

/** An equal part of each fold, of about `maxSteps` in all. */
export function partOf(folds: Fold[], maxSteps: number): Fold[] {
  const steps = folds.flatMap((fold) => fold.scripts).reduce((sum, script) => sum + script.steps.length, 0);
  return folds.map(({ scripts, model }) => ({
    model,
    scripts: scripts.slice(0, Math.ceil((scripts.length * maxSteps) / Math.max(1, steps))),
  }));
}

export const runsIn = (folds: Fold[]) => folds.reduce((sum, fold) => sum + fold.scripts.length, 0);

export function withScopes(policy: PolicyInput, scopes: Record<string, string[]>): PolicyInput {
  const scoped = Object.entries(scopes).map(
    ([tool, list]) => [tool, { ...policy.tools?.[tool], scopes: list }] as const,
  );
  return { ...policy, tools: { ...policy.tools, ...Object.fromEntries(scoped) } };
}
