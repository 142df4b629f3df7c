import type { Json } from '../../json';
import { hashJson } from '../text/hash';
import { isRedacted, origins, type Found } from './found';
import { REWRITES, rewritesFor, type Recipe, type RewriteName } from './rewrites';

const SHORTEST_CORE = 3;
const LONGEST_AFFIX = 32;
const LONGEST_LITERAL = 200;

/** The user's words are searched apart, or a value that a result happened to hold would hide how they are rewritten. */
export interface Seen {
  spoken: readonly Found[];
  others: readonly Found[];
}

const isSame = (a: Json | undefined, b: Json) =>
  a === b || (typeof a === 'object' && typeof b === 'object' && hashJson(a) === hashJson(b));

function rewritten(target: Json, seen: readonly Found[], rewrite: RewriteName): Recipe[] {
  const change = REWRITES[rewrite];
  const matches = seen.filter(({ value }) => isSame(change(value), target));
  return [...new Set(matches.map(({ origin }) => origin))].map((origin) => ({ origin, rewrite }));
}

/** Recipes that put fixed text around the longest value found inside the target. */
function affixed(target: string, seen: readonly Found[]): Recipe[] {
  let longest = SHORTEST_CORE;
  const recipes = new Map<string, Recipe>();
  for (const { value, origin } of seen) {
    if (typeof value === 'object' || typeof value === 'boolean') continue;
    const text = String(value);
    if (text.length < longest || target.length - text.length > LONGEST_AFFIX) continue;
    const core = target.includes(text) ? text : text.toLowerCase();
    const at = target.indexOf(core);
    if (at < 0) continue;
    const [prefix, suffix] = [target.slice(0, at), target.slice(at + core.length)];
    if (
      /^(?:[a-z]{2}|\d\d)$/.test(prefix.slice(-1) + core[0]) ||
      /^(?:[a-z]{2}|\d\d)$/.test(core.slice(-1) + suffix[0])
    )
      continue;
    if (core.length > longest) recipes.clear();
    longest = core.length;
    const rewrite = typeof value === 'number' ? 'as text' : core === text ? '' : 'in lower case';
    recipes.set(origin, { origin, rewrite, constant: [prefix, suffix] });
  }
  return [...recipes.values()];
}

function simplest(target: Json, seen: readonly Found[]): Recipe[] {
  for (const rewrite of rewritesFor(target)) {
    const recipes = rewritten(target, seen, rewrite);
    if (recipes.length > 0) return recipes;
  }
  return typeof target === 'string' ? affixed(target, seen) : [];
}

const isCopy = ({ rewrite, constant }: Recipe) => rewrite === '' && constant === undefined;

/** Only a word or a phrase that happened to match is weak evidence, as is a small number. */
const isCoincidence = (target: Json) => typeof target === 'boolean' || (typeof target === 'number' && target <= 100);

/** The simplest recipes that would have given this argument from what the session had seen. */
export function attribute(target: Json, seen: Seen): Recipe[] {
  if (isRedacted(target)) return [];
  const fits = JSON.stringify(target).length <= LONGEST_LITERAL;
  const literal: Recipe[] = fits ? [{ origin: origins.literal, rewrite: '', constant: target }] : [];

  const spoken = simplest(target, seen.spoken);
  const recipes = spoken.concat(
    spoken.some(isCopy) ? rewritten(target, seen.others, '') : simplest(target, seen.others),
  );
  return recipes.some(isCopy) && !isCoincidence(target) ? recipes : recipes.concat(literal);
}
