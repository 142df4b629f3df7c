import type { KnownTool } from '../catalog';
import type { Situation } from '../situation';
import { countBin } from '../stats/math';
import { keyOf, mix } from '../text/hash';
import { shapeOf } from '../text/spans';
import { wordsOf, type WordSet } from '../text/words';
import type { Found } from '../values/found';
import type { Option } from './options';

/** What can be said of a value in any domain. Each is a small number, and 0 means "no" or "none". */
export interface Traits {
  /** Given to this tool: 1 before the user last spoke, 2 since. */
  used: number;
  /** Given to another tool: 1 earlier, 2 in the last step. */
  usedElsewhere: number;
  /** Said by the user: 1 earlier, 2 in the last message. */
  said: number;
  saidByModel: number;
  /** How fully the user said something that describes it, from 0 to 3: ever, and in the last message. */
  described: number;
  describedLately: number;
  /** In a list: 1 and up, by how many unused items stand before it. */
  place: number;
  /** In a list: how many items have been used, and whether the one before it was the last. */
  listUsed: number;
  follows: number;
  listLength: number;
  /** Entries since it was last seen. */
  age: number;
}

export interface Choice extends Option {
  traits: Traits;
  features: number[];
  /** Log-odds before any learned weight. */
  offset: number;
}

function describedBy(words: WordSet, { sightings }: Option): number {
  let best = 0;
  for (const { found } of sightings)
    for (const label of found.labels) best = Math.max(best, words.share(label) * (label.length > 1 ? 1.5 : 1));
  return best >= 1.5 ? 3 : best >= 1 ? 2 : +(best >= 0.7);
}

const listKey = ({ document, list, origin }: Found) => `${document} ${list} ${origin}`;

/** Finds each option's place among the unused items of its list. */
function placesOf(options: Option[], lastUse: Map<number, number>) {
  const lists = new Map<string, { index: number; usedAt: number }[]>();
  const homes = options.map(
    ({ sightings }) => (sightings.find(({ found }) => found.list && found.length > 1) ?? sightings[0]!).found,
  );
  const wanted = new Set(homes.filter(({ length }) => length > 1).map(listKey));
  for (const { id, sightings } of wanted.size ? options : []) {
    for (const { found } of sightings) {
      const key = found.length > 1 ? listKey(found) : '';
      if (wanted.has(key))
        (lists.get(key) ?? lists.set(key, []).get(key)!).push({ index: found.index, usedAt: lastUse.get(id) ?? -1 });
    }
  }
  return homes.map((home) => {
    const items = home.length > 1 ? lists.get(listKey(home))! : [];
    const used = items.filter(({ usedAt }) => usedAt >= 0);
    const latest = used.reduce((a, b) => (b.usedAt > a.usedAt ? b : a), { index: -2, usedAt: -1 });
    const before = home.index - new Set(used.filter(({ index }) => index < home.index).map(({ index }) => index)).size;
    return {
      place: home.length > 1 ? 1 + Math.min(before, 4) : 0,
      listUsed: Math.min(used.length, 3),
      follows: +(latest.index === home.index - 1),
      listLength: countBin(home.length),
    };
  });
}

function featuresOf({ value, id, sightings }: Option, traits: Traits, { trail, agent }: Situation): number[] {
  const { used, usedElsewhere, said, described, describedLately, place, listUsed, follows, age } = traits;
  const { recipe } = sightings[0]!;
  const features = [
    mix(30, used),
    keyOf(31, used, usedElsewhere),
    keyOf(32, used, said),
    keyOf(33, +(used > 0), traits.saidByModel, +(said > 0)),
    keyOf(34, +(used > 0), described),
    keyOf(35, +(used > 0), describedLately),
    keyOf(36, +(used > 0), place, +(sightings[0]!.found.start < 0)),
    keyOf(37, used, follows, +(listUsed > 0)),
    mix(38, age),
    mix(43, id),
    mix(44, Math.round(Math.log(sightings[0]!.odds))),
    keyOf(45, sightings[0]!.found.origin.charCodeAt(0), +(sightings[0]!.found.start < 0), said),
    mix(39, typeof value === 'string' ? shapeOf(value) : Array.isArray(value) ? -countBin(value.length) : 0),
    keyOf(40, recipe.hash, trail[0]),
    keyOf(41, recipe.hash, agent),
    keyOf(42, recipe.hash, used, age),
  ];
  for (const sighting of sightings) {
    for (const feature of [sighting.recipe.hash, ...sighting.found.cues])
      if (!features.includes(feature)) features.push(feature);
  }
  return features;
}

/** The options of one argument, each with what the session says for and against it. */
export function choicesOf(options: Option[], tool: KnownTool, situation: Situation): Choice[] {
  const { calls, entries, userEntry, userWords, lastUserWords, replyWords } = situation;
  const [here, elsewhere] = [new Map<number, number>(), new Map<number, number>()];
  calls.forEach((call, order) =>
    call.values.forEach((id) => (call.tool === tool.hash ? here : elsewhere).set(id, order)),
  );
  const places = placesOf(options, here);
  return options.map((option, i) => {
    const { value, id, sightings } = option;
    const words = wordsOf(typeof value === 'string' ? value : JSON.stringify(value));
    const [use, otherUse] = [calls[here.get(id) ?? -1], calls[elsewhere.get(id) ?? -1]];
    const traits = {
      used: use ? 1 + +(use.entry > userEntry) : 0,
      usedElsewhere: otherUse ? 1 + +(otherUse.entry === entries - 1) : 0,
      said: lastUserWords.share(words) === 1 ? 2 : +(userWords.share(words) === 1),
      saidByModel: +(replyWords.share(words) === 1),
      described: describedBy(userWords, option),
      describedLately: describedBy(lastUserWords, option),
      age: Math.min(5, entries - 1 - sightings.reduce((latest, { found }) => Math.max(latest, found.entry), -9)),
      ...places[i]!,
    };
    const offset =
      Math.log(sightings[0]!.odds) - (use ? (sightings[0]!.found.list < 0 && traits.place > 0 ? 7 : 1) : 0);
    return { value, id, sightings, traits, features: featuresOf(option, traits, situation), offset };
  });
}
