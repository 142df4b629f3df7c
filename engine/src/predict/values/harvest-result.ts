import type { Json } from '../../json';
import { hashJson, hashText, mix } from '../text/hash';
import type { Content } from '../text/structure';
import { wordsOfValue, type Said } from '../text/mentions';
import { NOTHING, origins, type Found, type Interest } from './found';
import { listsFrom, type Column } from './columns';
import { extremesOf } from './extremes';
import { harvestText } from './harvest-text';
import { StateReader, isStateLike } from './state';
import { walk, type Place } from './walk';

const LONGEST_VALUE = 300;
const LONGEST_LABEL = 60;
const MOST_LABELS = 8;
const MOST_TEXT_CHARS = 12_000;

export interface ResultContext {
  tool: string;
  /** The call's own argument values. */
  known: ReadonlySet<Json>;
  /** Stands for the result as a whole. */
  whole: Found;
  interest: Interest;
  said: Said;
}

const isWhole = (value: Json) => value !== null && (typeof value !== 'string' || value.length <= LONGEST_VALUE);

const isPlainItem = ({ path, about }: Place) => path === '$[*]~' || (path === '$[*]' && about === null);

/** The fields of a record describe each other, so the words of each are worked out once, in `words`. */
function describedBy(about: Json, value: Json, words: Map<string, number[]>): Pick<Found, 'labels' | 'cues'> {
  const fields = (about !== null && typeof about === 'object' ? about : { '': about }) as Record<string, Json>;
  const labels: number[][] = [];
  const cues: number[] = [];
  for (const name of Object.keys(fields).slice(0, 3 * MOST_LABELS)) {
    const other = fields[name]!;
    if (other === value) continue;
    if (typeof other === 'string' && other.length <= LONGEST_LABEL)
      labels.push(words.getOrInsertComputed(other, wordsOfValue));
    if (isStateLike(other)) cues.push(mix(hashText(name), hashJson(other)));
  }
  return { labels: labels.slice(0, MOST_LABELS), cues: cues.slice(0, MOST_LABELS / 2) };
}

/** The wanted values of a result, and the state that it reports. */
export function harvestResult(
  { data, prose }: Content,
  context: ResultContext,
): { found: Found[]; state: StateReader } {
  const { tool, whole, interest } = context;
  const found: Found[] = [];
  const columns = new Map<string, Column>();
  const state = new StateReader(tool, context.known, context.said.words);
  const words = new Map<string, number[]>();
  let textChars = 0;

  function visit(value: Json, place: Place) {
    state.read(value, place);
    if (Array.isArray(value)) return;
    const origin = origins.result(tool, place.path);
    const isText = typeof value === 'string' && textChars < MOST_TEXT_CHARS && interest.spanKinds(origin, value);
    const isWanted = interest.hasOrigin(origin);
    const isNamed = interest.hasName(place.name);
    const isItem = isPlainItem(place) && interest.hasOrigin(origins.item);
    if (!isWanted && !isNamed && !isText && !isItem) return;
    const { record, outer, list, index, length } = place;
    const isDescribed = interest.needsCues || place.path.endsWith('~');
    const { labels, cues } = isDescribed ? describedBy(place.about, value, words) : { labels: NOTHING, cues: NOTHING };
    const item = { ...whole, value, origin, record, outer, list, index, length, labels, cues };
    if (isText && /[\s\u3000-\u9fff]/.test(value)) {
      textChars += value.length;
      found.push(...harvestText(item, value, interest));
    }
    if (!isWhole(value)) return;
    if (isNamed) found.push({ ...item, origin: origins.named(place.name) });
    if (isWanted) keep(item, place);
    if (isItem) keep({ ...item, origin: origins.item }, place);
  }

  function keep(item: Found, { list, about }: Place) {
    found.push(item);
    if (!list) return;
    const column = columns.getOrInsert(list + item.origin, { items: [], abouts: [] });
    column.items.push(item);
    column.abouts.push(about);
  }

  walk(data, context.known, visit);
  for (const { items, abouts } of columns.values()) {
    if (interest.needsCues && items.length > 1)
      extremesOf(abouts).forEach((cues, i) => (items[i]!.cues = cues.concat(items[i]!.cues ?? [])));
    found.push(...listsFrom({ items, abouts }, whole, interest, context.said));
  }
  if (prose) found.push(...harvestText({ ...whole, origin: origins.result(tool, '$') }, prose, interest));
  return { found, state };
}
