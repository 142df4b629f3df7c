import type { Source } from '../habits/cookbook';
import type { PastCall, Situation } from '../situation';
import { hashJson } from '../text/hash';
import { wordsOfValue } from '../text/mentions';
import { isMarkedSpan, NOTHING, origins, type Found } from '../values/found';

const USUAL_SHARE = 0.25;
const USUAL_SHAPE_SHARE = 0.1;

function isUnused(found: Found, own: PastCall[]): boolean {
  const id = (found.id ||= hashJson(found.value));
  return !own.some((call) => call.values.includes(id));
}

/** How well a tool's usual sources are stocked: 0 if an argument has none, up to 3 if each is in the last entry. */
export function supplyOf(usual: readonly Source[], { pool, entries, userEntry }: Situation): number {
  let worst = 3;
  for (const { recipes } of usual) {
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
export function unusedOf(usual: readonly Source[], own: PastCall[], { pool, userWords }: Situation): number {
  const isSaid = (words: readonly number[]) => userWords.share(words) === 1;
  let unused = 0;
  for (const { recipes } of usual) {
    for (const { origin, count, trials } of recipes) {
      for (const found of count >= USUAL_SHARE * trials ? (pool.get(origin) ?? NOTHING) : NOTHING) {
        // Any text has spans that were never used.
        if (found.start >= 0) break;
        if (!isUnused(found, own)) continue;
        if (isSaid((found.words ??= wordsOfValue(found.value))) || found.labels.some(isSaid)) return 2;
        unused = 1;
      }
    }
  }
  return unused;
}

/** Whether the user or a result gave an unused span that looks like one of its arguments: 1 if so, 2 if it is from this turn. */
export function offeredOf(usual: readonly Source[], own: PastCall[], { pool, userEntry }: Situation): number {
  let offered = 0;
  for (const { recipes, shapes } of usual) {
    for (const { origin } of recipes) {
      const spans = pool.get(origin);
      if (!spans || spans[0]!.start < 0 || !isMarkedSpan(origin) || origin.startsWith(origins.assistant)) continue;
      const latest = spans.find((found) => shapes.shareOf(found.value) >= USUAL_SHAPE_SHARE && isUnused(found, own));
      if (latest) offered = Math.max(offered, 1 + +(latest.entry >= userEntry));
    }
  }
  return offered;
}
