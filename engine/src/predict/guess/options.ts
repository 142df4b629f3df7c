import type { Json } from '../../json';
import { DECLARED_ODDS } from '../catalog';
import type { KnownTool } from '../known-tool';
import type { Situation } from '../situation';
import { hashJson, hashText } from '../text/hash';
import type { WordSet } from '../text/words';
import { isRule, loneValue, NOTHING, origins, placeOf, type Found } from '../values/found';
import { cook, type Recipe } from '../values/rewrites';
import type { Knowledge } from './knowledge';

/** A recipe that was not learned has half its odds left after this many real calls. */
const PRIOR_TRIALS = 3;
const MOST_OPTIONS = 32;
const MOST_SIGHTINGS = 6;
const SHORT_LIST = 6;
/** Below the first odds a recipe is a rare one, and its values below the second are not worth making. */
const [USUAL_ODDS, LEAST_ODDS] = [0.3, 0.01];

export interface WeighedRecipe extends Recipe {
  hash: number;
  /** The hash of its origin's first part. */
  place: number;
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

function recipesFor(tool: string, argument: string, owner: string, { catalog, habits, vault }: Knowledge) {
  const learned = habits.cookbook.recipesFor(tool, argument);
  const fading = PRIOR_TRIALS / (PRIOR_TRIALS + (learned[0]?.trials ?? 0));
  const recipes: WeighedRecipe[] = [];
  for (const { origin, rewrite, digest, hash, count, trials } of learned) {
    const constant = digest ? vault.reveal(digest, owner) : undefined;
    if (digest && constant === undefined) continue;
    recipes.push({ origin, rewrite, constant, hash, place: placeOf(origin), odds: (3 * count) / (trials - count + 1) });
  }
  for (const { origin, rewrite, constant, odds } of catalog.priorRecipes(tool, argument)) {
    if (fading < 0.1 && !isRule(origin)) continue;
    recipes.push({ origin, rewrite, constant, hash: hashText(origin), place: placeOf(origin), odds: odds * fading });
  }
  return recipes;
}

/** What a value's odds are divided by. `age` counts the later entries that had values of its origin. */
function handicapOf({ origin, index, length, start, labels }: Found, age: number, userWords: WordSet): number {
  // A declared rule means the latest result.
  if (isRule(origin)) return 1 + (DECLARED_ODDS * age) ** 2;
  // An item that the user spoke of must not be lost for standing far down a long list.
  const isSingledOut = start < 0 && length > SHORT_LIST && labels.some((label) => userWords.share(label) === 1);
  return (1 + 2 * age) * (isSingledOut ? SHORT_LIST : length * (start < 0 ? 1 + index : 1));
}

/** The likeliest values that some recipe offers for an argument. */
export function optionsFor(tool: KnownTool, argument: string, situation: Situation, knowledge: Knowledge): Option[] {
  const options = new Map<number, Option>();
  let room = MOST_OPTIONS;
  const offer = (value: Json, id: number, sighting: Sighting) => {
    const option = options.get(id);
    if (!option) return void options.set(id, { value, id, sightings: [sighting] });
    const { sightings } = option;
    // A pushed array takes room for sixteen more, and these are the bulk of what a decision allocates.
    if (sighting.odds > sightings[0]!.odds) option.sightings = [sighting].concat(sightings);
    else if (sightings.length < MOST_SIGHTINGS) option.sightings = sightings.concat(sighting);
  };
  for (const recipe of recipesFor(tool.name, argument, situation.owner, knowledge)) {
    const { origin, constant = null, odds } = recipe;
    if (origin === origins.literal) offer(constant, hashJson(constant), { found: LITERAL, recipe, odds });
    const pooled = situation.pool.get(origin) ?? NOTHING;
    // The spans of a text cannot be told apart by their odds, so a usual source has room for them all.
    if (odds >= USUAL_ODDS) room = Math.max(room, pooled.length);
    for (let i = 0, age = 0; i < pooled.length; i++) {
      const found = pooled[i]!;
      if (i > 0 && found.entry !== pooled[i - 1]!.entry) age++;
      const weighed = odds / handicapOf(found, age, situation.userWords);
      if (weighed < LEAST_ODDS && odds < USUAL_ODDS) continue;
      const value = cook(recipe, found.value);
      if (value === undefined) continue;
      const id = value === found.value ? (found.id ||= hashJson(value)) : hashJson(value);
      offer(value, id, { found, recipe, odds: weighed });
    }
  }
  const all = [...options.values()];
  return all.length > room ? all.sort((a, b) => b.sightings[0]!.odds - a.sightings[0]!.odds).slice(0, room) : all;
}
