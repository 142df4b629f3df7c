import type { JSONPathQuery } from 'json-p3';
import type { Json } from '../../json';
import { contentOf } from '../text/structure';
import type { Said } from '../text/mentions';
import type { FinishedCall, HistoryEntry } from '../types';
import { isRedacted, loneValue, origins, type Found, type Interest } from './found';
import { harvestResult } from './harvest-result';
import { harvestText } from './harvest-text';
import type { StateReader } from './state';

/** Of a wider step only the last calls are searched. */
export const WIDEST_STEP = 16;
const MOST_PROJECTED = 60;
const LONGEST_ARGUMENT = 2000;

export interface Projection {
  origin: string;
  query: JSONPathQuery;
}

export interface HarvestContext {
  /** The entry's number in its session. */
  entry: number;
  interest: Interest;
  said: Said;
  projectionsFrom(tool: string): readonly Projection[];
}

export interface Harvest {
  found: Found[];
  states: StateReader[];
  /** The results that were plain text. */
  texts: string[];
}

function projected(data: Json, { origin, query }: Projection, whole: Found): Found[] {
  const values: Json[] = [];
  try {
    for (const node of query.lazyQuery(data)) if (values.push(node.value as Json) >= MOST_PROJECTED) break;
  } catch {
    // A descent deeper than the JSONPath library allows keeps what it had found.
  }
  return values.map((value, index) => ({
    ...whole,
    origin,
    value,
    record: -1 - index,
    list: -1,
    index,
    length: values.length,
  }));
}

function harvestCall({ tool, args, result }: FinishedCall, position: number, context: HarvestContext, into: Harvest) {
  const { entry, interest, said } = context;
  const document = 2 * (entry * WIDEST_STEP + position);
  for (const [name, value] of Object.entries(args)) {
    if (JSON.stringify(value).length > LONGEST_ARGUMENT) continue;
    const given = loneValue(value, origins.argument(tool, name), entry, document, tool);
    if (Array.isArray(value) && interest.hasOrigin(origins.list)) into.found.push({ ...given, origin: origins.list });
    if (interest.hasOrigin(given.origin)) into.found.push(given);
    if (interest.hasName(name)) into.found.push({ ...given, origin: origins.named(name) });
  }
  if (result === undefined) return;
  const content = contentOf(result);

  const text = content.prose ?? content.data;
  if (typeof text === 'string') into.texts.push(text);
  const whole = loneValue(null, '', entry, document + 1, tool);
  const known = new Set(Object.values(args).flat());
  const { found, state } = harvestResult(content, { tool, known, whole, interest, said });
  into.states.push(state);
  into.found = into.found.concat(found);
  for (const projection of context.projectionsFrom(tool)) {
    const values = projected(content.data, projection, whole);
    // A rule may be written against the envelope rather than what it holds.
    into.found.push(...(values.length > 0 || content.data === result ? values : projected(result, projection, whole)));
  }
}

/** The values of one history entry that could become arguments. */
export function harvest(entry: HistoryEntry, context: HarvestContext): Harvest {
  const origin = entry.type === 'user' ? origins.user : origins.assistant;
  const speech = loneValue(null, origin, context.entry, 2 * context.entry * WIDEST_STEP - 1);
  const spans = entry.text ? harvestText(speech, entry.text, context.interest) : [];
  const crop: Harvest = { found: spans, states: [], texts: [] };
  if (entry.type === 'step') entry.calls.slice(-WIDEST_STEP).forEach((call, i) => harvestCall(call, i, context, crop));
  return { ...crop, found: crop.found.filter(({ value }) => !isRedacted(value)) };
}
