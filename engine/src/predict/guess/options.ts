import type { Json } from '../../json';
import { DECLARED_ODDS, type KnownTool } from '../catalog';
import type { Situation } from '../situation';
import { hashJson, hashText } from '../text/hash';
import { loneValue, NOTHING, origins, type Found } from '../values/found';
import { cook, type Recipe } from '../values/rewrites';
import type { Knowledge } from './knowledge';

/** A recipe that a schema suggested has half its odds left after this many real calls. */
const PRIOR_TRIALS = 3;
const PASSED_OVER = 30;
const MOST_OPTIONS = 80;
const MOST_SIGHTINGS = 6;

export interface WeighedRecipe extends Recipe {
  hash: number;
  odds: number;
}

/** One place where a value was seen, with the recipe that makes it an argument. */
export interface Sighting {
  found: Found;
  recipe: WeighedRecipe;
  odds: number;
}

/** A value that an argument could take. */
export interface Option {
  value: Json;
  id: number;
  /** The likeliest first. */
  sightings: Sighting[];
}

const LITERAL = loneValue(null, origins.literal, -1, -9);

function recipesFor(
  tool: string,
  argument: string,
  owner: string,
  { catalog, habits, vault }: Knowledge,
): WeighedRecipe[] {
  const learned = habits.cookbook.recipesFor(tool, argument);
  const fading = PRIOR_TRIALS / (PRIOR_TRIALS + (learned[0]?.trials ?? 0));
  const recipes: WeighedRecipe[] = [];
  for (const { origin, rewrite, digest, hash, count, trials } of learned) {
    const constant = digest ? vault.reveal(digest, owner) : undefined;
    if (digest && constant === undefined) continue;
    recipes.push({ origin, rewrite, constant, hash, odds: (3 * count) / (trials - count + 1) });
  }
  for (const { origin, rewrite, constant, odds } of catalog.priorRecipes(tool, argument)) {
    if (fading < 0.1 && odds < DECLARED_ODDS) continue;
    recipes.push({ origin, rewrite, constant, hash: hashText(origin), odds: odds * fading });
  }
  return recipes;
}

/** Every value that some recipe offers for an argument. Later entries and shorter lists have the better odds. */
export function optionsFor(tool: KnownTool, argument: string, situation: Situation, knowledge: Knowledge): Option[] {
  const options = new Map<number, Option>();
  const offer = (value: Json | undefined, sighting: Sighting, room: number) => {
    if (value === undefined) return;
    const id = hashJson(value);
    const sightings = options.get(id)?.sightings;
    if (!sightings) return void (options.size < room && options.set(id, { value, id, sightings: [sighting] }));
    if (sighting.odds > sightings[0]!.odds) sightings.unshift(sighting);
    else if (sightings.length < MOST_SIGHTINGS) sightings.push(sighting);
  };
  for (const recipe of recipesFor(tool.name, argument, situation.owner, knowledge)) {
    if (recipe.origin === origins.literal)
      offer(recipe.constant, { found: LITERAL, recipe, odds: recipe.odds }, Infinity);
    const pooled = situation.pool.get(recipe.origin) ?? NOTHING;
    // A declared rule means the latest result, and the first of its values that has not been used.
    const isDeclared = recipe.origin.startsWith('rule');
    let age = 0;
    pooled.forEach((found, i) => {
      if (i > 0 && found.entry !== pooled[i - 1]!.entry) age++;
      const rivals = (1 + 2 * age) * found.length * (found.start < 0 ? 1 + found.index : 1);
      const odds =
        recipe.odds /
        (isDeclared
          ? DECLARED_ODDS ** Math.min(age, 2) *
            (1 + 2 * age) *
            PASSED_OVER ** Math.min(found.index, 1) *
            Math.max(1, found.index) ** 2
          : rivals);
      offer(cook(recipe, found.value), { found, recipe, odds }, Math.max(MOST_OPTIONS, pooled.length));
    });
  }
  return [...options.values()];
}
