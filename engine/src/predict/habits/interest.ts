import type { Catalog } from '../catalog';
import type { SpanKind } from '../text/spans';
import { origins, spanOrigin, type Interest } from '../values/found';
import type { Cookbook } from './cookbook';

const REMEMBERED_NAMES = 5000;

/** Whether some read has an argument of this name. Results repeat their field names, so answers are kept. */
export function nameTest(catalog: Catalog): (name: string) => boolean {
  const answers = new Map<string, boolean>();
  return (name) => {
    if (answers.size > REMEMBERED_NAMES) answers.clear();
    return answers.getOrInsertComputed(name, () => catalog.takersOf(origins.named(name)).length > 0);
  };
}

/** A live session keeps only the values that some recipe could use. */
export function interestOf(cookbook: Cookbook, catalog: Catalog): Interest {
  const learned = cookbook.slots().flatMap(([tool, argument]) => cookbook.recipesFor(tool, argument));
  const wanted = new Set([...learned, ...catalog.allPriorRecipes()].map(({ origin }) => origin));
  const kinds = new Map<string, Set<SpanKind>>();
  for (const origin of wanted) {
    const span = spanOrigin(origin);
    if (span) kinds.getOrInsert(span.text, new Set()).add(span.kind);
    // A whole list is put together from its items.
    else wanted.add(origin.replace(/\t(?:all|matching)$/, ''));
  }
  return {
    needsCues: true,
    hasOrigin: (origin) => wanted.has(origin),
    hasName: nameTest(catalog),
    spanKinds: (origin) => kinds.get(origin),
  };
}
