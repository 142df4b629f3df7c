import type { Stage } from './play';
import { proposeScopes } from './propose-scopes';
import { type Fold, rehearse, runsIn, withScopes } from './rehearsal';
import type { Score } from './score';
import type { Script } from './script';
import { readsOf } from './tools';
import { type Footprint, peakOf } from './traffic';

/** Scopes are proposed when they win back this much coverage. */
const WORTH_PROPOSING = 0.01;

const gist = ({ figures: { coverage, hitRate, speedUp } }: Score) => ({ coverage, hitRate, speedUp });

/** What overlapping runs cost each other, and what narrower scopes would win back. It plays the folds twice. */
export async function studyContention(
  folds: Fold[],
  stage: Omit<Stage, 'model' | 'onEvent'> & { traffic: Footprint[] },
  known: { alone: Score; scripts: Script[] },
) {
  const { tools, policy = {}, traffic } = stage;
  const together = await rehearse(folds, stage);
  const scopes = proposeScopes(known.scripts, readsOf(tools, policy));
  // Templates that someone has written name their entities in their own way, and would not mix with these.
  const isScoped = [...tools, ...Object.values(policy.tools ?? {})].some((tool) => tool.scopes?.length);
  const scoped =
    together.lostTo.length && !isScoped
      ? await rehearse(folds, { ...stage, policy: withScopes(policy, scopes) })
      : together;
  const regained = (scoped.figures.coverage ?? 0) - (together.figures.coverage ?? 0);
  return {
    peak: peakOf(traffic),
    runs: runsIn(folds),
    alone: gist(known.alone),
    together: gist(together),
    lostTo: together.lostTo,
    proposal: regained >= WORTH_PROPOSING ? { scopes, ...gist(scoped) } : undefined,
  };
}
