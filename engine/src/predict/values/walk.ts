import { isRecord, type Json } from '../../json';
import { embeddedIn } from '../text/structure';

const MOST_NODES = 1500;
const MOST_ITEMS = 60;
const MOST_FIELDS = 200;
const DEEPEST = 10;

/** Where a value stands in a result. */
export interface Place {
  /** A JSONPath, with list indices and data used as keys generalised to `[*]`. A final `~` means the key itself. */
  path: string;
  /** The nearest field name. */
  name: string;
  /** What describes the value: the record it is in, or in a map its other half. */
  about: Json;
  /** Numbers for the record it is in, the record around that, and the nearest list. */
  record: number;
  outer: number;
  list: number;
  /** Its position in that list, and the list's length. */
  index: number;
  length: number;
}

export type Visitor = (value: Json, place: Place) => void;

const looksLikeField = (key: string) =>
  /^(?:[A-Za-z_$@][\w$/-]{0,40}|[\u3040-\u9fff]{1,6})$/.test(key) && !/\d\d/.test(key);

/** Among ordinary fields, a key that is an id, an address, or a name with a record under it. */
const isData = (key: string, value: Json | undefined) =>
  /\d\d|.@/.test(key) || (isRecord(value) && !looksLikeField(key));

/** Whether an object's keys are data, such as ids or names, which differ from one result to the next. */
function isMap(object: Record<string, Json>, keys: string[], known: ReadonlySet<Json>): boolean {
  const first = object[keys[0] ?? ''];
  if (keys.some((key) => typeof object[key] !== typeof first)) return false;
  if (keys.some((key) => known.has(key))) return true;
  if (2 * keys.filter((key) => !looksLikeField(key)).length > keys.length) return true;
  const fields = isRecord(first) ? Object.keys(first).join() : '';
  return keys.length > 2 && fields !== '' && keys.every((key) => Object.keys(object[key] ?? {}).join() === fields);
}

const stepTo = (key: string) => (/^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`);

/**
 * Visits the scalars and lists of a result, up to a fixed number, looking inside strings that hold JSON.
 * `known` holds the call's own arguments: as keys, they are data.
 */
export function walk(root: Json, known: ReadonlySet<Json>, visit: Visitor): void {
  let nodes = 0;

  function items(values: Json[], keys: string[] | undefined, at: Place, depth: number) {
    const list = ++nodes;
    const path = `${at.path}[*]`;
    const length = keys?.length ?? values.length;
    values.slice(0, MOST_ITEMS).forEach((value, index) => {
      const key = keys?.[index];
      const record = key === undefined ? at.record : ++nodes;
      const place = { path, name: at.name, about: key ?? null, record, outer: at.record, list, index, length };
      if (key !== undefined) visit(key, { ...place, path: `${path}~`, about: value });
      step(value, place, depth + 1);
    });
  }

  function fields(object: Record<string, Json>, at: Place, depth: number) {
    const keys = Object.keys(object).slice(0, MOST_FIELDS);
    if (keys.length === 0) return visit([], at);
    if (isMap(object, keys, known))
      return items(
        keys.map((key) => object[key] ?? null),
        keys,
        at,
        depth,
      );
    const record = ++nodes;
    const { list, index, length } = at;
    for (const name of keys) {
      const path = at.path + (known.has(name) || isData(name, object[name]) ? '[*]' : stepTo(name));
      step(
        object[name] ?? null,
        { path, name, about: object, record, outer: at.record, list, index, length },
        depth + 1,
      );
    }
  }

  function step(value: Json, at: Place, depth: number) {
    // Near the root nothing is skipped, so a field after a long list is still seen.
    if (++nodes > (depth > 1 ? MOST_NODES : 2 * MOST_NODES) || depth > DEEPEST) return;
    const inner = (typeof value === 'string' && depth > 0 ? embeddedIn(value) : undefined) ?? value;
    if (inner !== null && typeof inner === 'object' && !Array.isArray(inner)) return fields(inner, at, depth);
    visit(inner, at);
    if (Array.isArray(inner)) items(inner, undefined, at, depth);
  }

  step(root, { path: '$', name: '', about: null, record: 0, outer: 0, list: 0, index: 0, length: 1 }, 0);
}
