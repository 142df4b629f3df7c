import type { LearnedRecipe } from '../habits/cookbook';
import type { KnownTool } from '../known-tool';
import type { PastCall, Situation } from '../situation';
import { hashJson } from '../text/hash';
import { wordsOfValue } from '../text/mentions';
import { NOTHING, origins } from '../values/found';
import type { Knowledge } from './knowledge';

const RECIPES_CHECKED = 4;
const USUAL_SHARE = 0.25;

/** For each argument that a tool is usually given, its commonest recipes. */
export const usualRecipes = (tool: KnownTool, { habits: { cookbook } }: Knowledge): LearnedRecipe[][] =>
  cookbook
    .signaturesOf(tool.name, tool.required)[0]!
    .names.map((name) => cookbook.recipesFor(tool.name, name).slice(0, RECIPES_CHECKED));

/** How well a tool's usual sources are stocked: 0 if an argument has none, up to 3 if each is in the last entry. */
export function supplyOf(usual: LearnedRecipe[][], { pool, entries, userEntry }: Situation): number {
  let worst = 3;
  for (const recipes of usual) {
    let best = 0;
    for (const { origin } of recipes) {
      const entry = origin === origins.literal ? -2 : pool.get(origin)?.[0]?.entry;
      if (entry !== undefined) best = Math.max(best, entry === entries - 1 ? 3 : entry >= userEntry ? 2 : 1);
    }
    worst = Math.min(worst, best);
  }
  return worst;
}

/** Whether those sources hold a field that the tool's `own` calls have not had: 1 if so, 2 if the user spoke of it. */
export function unusedOf(usual: LearnedRecipe[][], own: PastCall[], { pool, userWords }: Situation): number {
  const isSaid = (words: readonly number[]) => userWords.share(words) === 1;
  let unused = 0;
  for (const recipes of usual) {
    for (const { origin, count, trials } of recipes) {
      for (const found of count >= USUAL_SHARE * trials ? (pool.get(origin) ?? NOTHING) : NOTHING) {
        // Any text has spans that were never used.
        if (found.start >= 0) break;
        const id = (found.id ||= hashJson(found.value));
        if (own.some((call) => call.values.includes(id))) continue;
        if (isSaid((found.words ??= wordsOfValue(found.value))) || found.labels.some(isSaid)) return 2;
        unused = 1;
      }
    }
  }
  return unused;
}
