import { isRecord } from '../json';
import { callsOf, type Script } from './script';

export const PRINCIPAL_SCOPE = 'principal:{$principal}';

/** An argument with fewer values than this is a choice among options, and names no entity. */
const LEAST_DISTINCT = 5;
/** Two arguments name one kind of entity when this share of the rarer one's values occurs in both. */
const SHARED_VALUES = 0.3;
const ALWAYS = 0.9;

interface Slot {
  tool: string;
  argument: string;
  values: Set<string>;
  /** The calls in which it held ids. */
  filled: number;
  kind: string;
}

const isId = (value: unknown) => (typeof value === 'string' ? /^\S{1,80}$/.test(value) : Number.isSafeInteger(value));

function entitySlots(scripts: Script[]): Slot[] {
  const slots = new Map<string, Slot>();
  const callCounts = new Map<string, number>();
  for (const { tool, args } of scripts.flatMap(callsOf)) {
    callCounts.set(tool, (callCounts.get(tool) ?? 0) + 1);
    for (const [argument, value] of Object.entries(isRecord(args) ? args : {})) {
      const values: unknown[] = Array.isArray(value) ? value : [value];
      if (!/^[^{}.$]{1,100}$/.test(argument) || !values.length || !values.every(isId)) continue;
      const key = JSON.stringify([tool, argument]);
      const kind = argument.replace(/(?:[_-]ids?|I[dD]s?)$/, '') || argument;
      const slot = slots.getOrInsert(key, { tool, argument, values: new Set(), filled: 0, kind });
      slot.filled++;
      for (const id of values) slot.values.add(String(id).toLowerCase());
    }
  }
  return [...slots.values()].filter(({ tool, filled }) => filled >= ALWAYS * callCounts.get(tool)!);
}

function sharesValues(a: Slot, b: Slot): boolean {
  const [fewer, more] = a.values.size < b.values.size ? [a.values, b.values] : [b.values, a.values];
  return fewer.intersection(more).size >= SHARED_VALUES * fewer.size;
}

/**
 * Scope templates by tool, for an operator to check. A write outdates its own principal's reads, and anyone's reads
 * of an entity that it names. A read that names no entity, such as a search, gets no template and stays wide.
 */
export function proposeScopes(scripts: Script[], reads: Set<string>): Record<string, string[]> {
  const slots = entitySlots(scripts);
  const keys = slots.filter((slot) => reads.has(slot.tool) && slot.values.size >= LEAST_DISTINCT);
  for (const [index, key] of keys.entries()) {
    key.kind = keys.slice(0, index).find((earlier) => sharesValues(earlier, key))?.kind ?? key.kind;
  }
  const written = slots
    .filter((slot) => !reads.has(slot.tool))
    .flatMap((slot) => {
      const matches = keys.filter((key) => key.argument === slot.argument || sharesValues(key, slot));
      return [...new Set(matches.map((key) => key.kind))].map((kind) => ({ ...slot, kind }));
    });
  const contested = [...written, ...keys.filter((key) => written.some((slot) => slot.kind === key.kind))];

  const tools = new Set(scripts.flatMap(callsOf).map((call) => call.tool));
  const narrowable = [...tools].filter((tool) => !reads.has(tool) || keys.some((key) => key.tool === tool));
  const templatesOf = (tool: string) => [
    PRINCIPAL_SCOPE,
    ...contested.filter((slot) => slot.tool === tool).map(({ kind, argument }) => `${kind}:{${argument}}`),
  ];
  return Object.fromEntries(narrowable.sort().map((tool) => [tool, templatesOf(tool).slice(0, 20)]));
}
