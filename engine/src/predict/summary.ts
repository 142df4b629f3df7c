import { describeRecipe } from './guess/explain';
import { DECLARED_TRIALS, smoothed } from './habits/chain';
import type { Model } from './model';
import type { ModelSummary } from './types';
import { describeOrigin, isRule, origins } from './values/found';

const RECIPES_SHOWN = 6;

function transitionsOf({ catalog, habits }: Model): ModelSummary['transitions'] {
  const { first } = habits.graph.next;
  const declared = catalog.rules.transitions.map(({ from, to, probability }) => ({
    from,
    to,
    count: Math.round(first.of(from).count(to)),
    probability: smoothed(first.of(from), to, probability, DECLARED_TRIALS),
    declared: true,
  }));
  const learned = first.entries().flatMap(([from, counter]) =>
    counter
      .ranked()
      .filter(([to]) => !catalog.declaredAfter([from]).has(to))
      .map(([to, count]) => ({
        from: from || null,
        to,
        count: Math.ceil(count),
        probability: count / counter.trials,
        declared: false,
      })),
  );
  return [...declared, ...learned];
}

function projectionsOf({ catalog, habits: { cookbook }, vault }: Model): ModelSummary['projections'] {
  const declared = catalog.rules.projections.map(({ tool, argument, from, path }) => {
    const origin = origins.rule(from, path);
    const { count = 0, trials = 1 } =
      cookbook.seenRecipesFor(tool, argument).find((recipe) => recipe.origin === origin) ?? {};
    return {
      tool,
      argument,
      origin: describeOrigin(origin),
      count: Math.ceil(count),
      share: count / trials,
      declared: true,
    };
  });
  const learned = cookbook.slots().flatMap(([tool, argument]) => {
    const rows = new Map<string, ModelSummary['projections'][number]>();
    for (const { origin, rewrite, digest, count, trials } of cookbook.seenRecipesFor(tool, argument)) {
      if (isRule(origin)) continue;
      const text = describeRecipe({ origin, rewrite, constant: vault.reveal(digest) }, digest !== '');
      const total = (rows.get(text)?.share ?? 0) * trials + count;
      rows.set(text, {
        tool,
        argument,
        origin: text,
        count: Math.ceil(total),
        share: Math.min(1, total / trials),
        declared: false,
      });
    }
    return [...rows.values()].sort((a, b) => b.share - a.share).slice(0, RECIPES_SHOWN);
  });
  return [...declared, ...learned];
}

export const summaryOf = (model: Model): ModelSummary => ({
  episodes: model.episodes,
  transitions: transitionsOf(model),
  projections: projectionsOf(model),
  calibration: model.soon.calibration,
});
