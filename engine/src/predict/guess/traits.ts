import type { Catalog } from '../catalog';
import type { KnownTool } from '../known-tool';
import type { Situation } from '../situation';
import { wordsOfValue } from '../text/mentions';
import type { WordSet } from '../text/words';
import type { Option } from './options';
import { placesOf, UNLISTED, type ListPlace } from './places';

const OLDEST = 5;
/** A common word of a name, a rare one, and the whole name. */
const KINSHIP_SHARES = [0.07, 0.18, 0.9];

/** What can be said of a value in any domain. Each is a small number, and 0 means "no" or "none". */
export interface Traits extends ListPlace {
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
  /** How much of this tool's name the tool that gave it shares. */
  kinship: number;
  /** Entries since it was last seen. */
  age: number;
}

export const NO_TRAITS: Traits = {
  used: 0,
  usedElsewhere: 0,
  said: 0,
  saidByModel: 0,
  described: 0,
  describedLately: 0,
  kinship: 0,
  age: 0,
  ...UNLISTED,
  listLength: 0,
};

export const isNamedByUser = ({ said, described }: Traits): boolean => said > 0 || described > 1;

/** Several words of a label count for more than a label of one word, which may be chance. */
function describedBy(words: WordSet, { sightings }: Option): number {
  let best = 0;
  for (const { found } of sightings) {
    for (const label of found.labels) best = Math.max(best, words.share(label) * (label.length > 1 ? 1.5 : 1));
  }
  return best >= 1.5 ? 3 : best >= 1 ? 2 : +(best >= 0.7);
}

/** What the session says for and against each option of one argument. */
export function traitsOf(options: Option[], tool: KnownTool, situation: Situation, catalog: Catalog): Traits[] {
  const { calls, entries, userEntry, userWords, lastUserWords, replyWords } = situation;
  const [here, elsewhere] = [new Map<number, number>(), new Map<number, number>()];
  calls.forEach((call, order) =>
    call.values.forEach((id) => (call.tool === tool.hash ? here : elsewhere).set(id, order)),
  );
  return placesOf(options, here).map(({ place, listUsed, follows, listLength }, i) => {
    const option = options[i]!;
    const { found } = option.sightings[0]!;
    const words =
      option.value === found.value ? (found.words ??= wordsOfValue(found.value)) : wordsOfValue(option.value);
    const use = here.has(option.id) ? calls[here.get(option.id)!] : undefined;
    const otherUse = elsewhere.has(option.id) ? calls[elsewhere.get(option.id)!] : undefined;
    const kinship = option.sightings.reduce((best, { found }) => Math.max(best, catalog.kinship(tool, found.tool)), 0);
    const described = describedBy(userWords, option);
    return {
      used: use ? 1 + +(use.entry > userEntry) : 0,
      usedElsewhere: otherUse ? 1 + +(otherUse.entry === entries - 1) : 0,
      said: userWords.share(words) === 1 ? 1 + +(lastUserWords.share(words) === 1) : 0,
      saidByModel: +(replyWords.share(words) === 1),
      described,
      describedLately: described && describedBy(lastUserWords, option),
      kinship: KINSHIP_SHARES.findLastIndex((least) => kinship > least) + 1,
      age: option.sightings.reduce(
        (age, { found: { entry } }) => (entry < 0 ? age : Math.min(age, entries - 1 - entry)),
        OLDEST,
      ),
      place,
      listUsed,
      follows,
      listLength,
    };
  });
}
