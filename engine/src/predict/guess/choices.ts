import type { KnownTool } from '../known-tool';
import type { Situation } from '../situation';
import { countBin } from '../stats/math';
import { hashText, keyOf, mix } from '../text/hash';
import { shapeOf } from '../text/shape';
import { isRule } from '../values/found';
import { cuesOfFound } from '../values/harvest-text';
import type { Knowledge } from './knowledge';
import type { Option } from './options';
import { traitsOf, type Traits } from './traits';

/** Log-odds taken off a value that this tool has had already. */
const USED = 1;
/** A declared rule means the first unused item of its list: these are taken off a used one, and for each place behind. */
const [PASSED, BEHIND] = [7, 3.5];

/** A value of a shape that its argument never had has its odds cut by the chance of a new shape, to this power. */
const SHAPE_TRUST = 0.7;

/** As many as a small integer has bits. */
const COMPARED_CALLS = 30;

const bitsOf = <Item>(items: Item[], test: (item: Item) => boolean) =>
  items.reduce((bits, item, at) => bits | (+test(item) << at), 0);

/** An option, ready to be scored. */
export interface Choice extends Option {
  traits: Traits;
  /** Bits for the latest calls that had this value under this name, the last one lowest, and for those of this tool. */
  calls: number;
  ownCalls: number;
  features: number[];
  /** Log-odds before any learned weight. */
  offset: number;
}

function featuresOf({ value, id, sightings }: Option, traits: Traits, { trail, agent }: Situation): number[] {
  const { used, usedElsewhere, said, described, describedLately, place, listUsed, follows, age } = traits;
  const { recipe, found, odds } = sightings[0]!;
  const isUsed = +(used > 0);
  const source = recipe.place;
  const isField = +(found.start < 0);
  const features = [
    mix(30, used),
    keyOf(31, used, usedElsewhere),
    keyOf(32, used, said),
    keyOf(33, isUsed, traits.saidByModel, +(said > 0)),
    keyOf(34, isUsed, described),
    keyOf(35, isUsed, describedLately),
    keyOf(36, isUsed, place, isField),
    keyOf(37, used, follows, +(listUsed > 0)),
    mix(38, age),
    mix(39, typeof value === 'string' ? shapeOf(value) : Array.isArray(value) ? -countBin(value.length) : 0),
    keyOf(40, recipe.hash, trail[0]),
    keyOf(41, recipe.hash, agent),
    keyOf(42, recipe.hash, used, age),
    mix(43, id),
    mix(44, Math.round(Math.log(odds))),
    keyOf(45, source, isField, said),
    keyOf(46, source, traits.kinship),
  ];
  const add = (feature: number) => features.includes(feature) || features.push(feature);
  for (const sighting of sightings) {
    add(sighting.recipe.hash);
    cuesOfFound(sighting.found).forEach(add);
  }
  return features;
}

export function choicesOf(
  options: Option[],
  tool: KnownTool,
  name: string,
  situation: Situation,
  { catalog, habits }: Knowledge,
): Choice[] {
  const isUsedSince = (entry: number, id: number) =>
    situation.calls.some((call) => call.entry > entry && call.tool === tool.hash && call.values.includes(id));
  const latest = situation.calls.slice(-COMPARED_CALLS).reverse();
  const earlier = latest.map(({ names, values }) => values[names.indexOf(hashText(name))]);
  const shapes = habits.cookbook.shapesOf(name);
  const unfamiliar = SHAPE_TRUST * Math.log(shapes.novelty);
  const own = bitsOf(latest, (call) => call.tool === tool.hash);
  return traitsOf(options, tool, situation, catalog).map((traits, i) => {
    const option = options[i]!;
    const { value, id, sightings } = option;
    const { odds, found } = sightings[0]!;
    const isRuledList = isRule(found.origin) && traits.place > 0;
    const byPlace = !isRuledList ? 0 : isUsedSince(found.entry, id) ? PASSED : BEHIND * (traits.place - 1);
    const offset = Math.log(odds) - byPlace - (traits.used ? USED : 0) + (shapes.shareOf(value) > 0 ? 0 : unfamiliar);
    const calls = bitsOf(earlier, (had) => had === id);
    return {
      value,
      id,
      sightings,
      traits,
      calls,
      ownCalls: calls & own,
      features: featuresOf(option, traits, situation),
      offset,
    };
  });
}
