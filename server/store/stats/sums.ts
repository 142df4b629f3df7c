import { addTally, emptyTally, figuresOf } from '@forerun/engine/events';

/**
 * The engine's counters, and families of finer ones named `family:member`, such as `discard:expired`.
 * A name that is a number is a bin of the latency histogram.
 * All of them add up over sessions, tools and time. A zero is left out.
 */
export type Sums = Record<string, number>;

/** With no prototype V8 keeps it as a hash table, rather than making a class for each order of names. */
export const emptySums = () => Object.create(null) as Sums;

export const isBin = (name: string) => name[0]! <= '9';

export function add(sums: Sums, name: string | number, amount = 1) {
  if (amount) sums[name] = (sums[name] ?? 0) + amount;
}

export function addSums(sums: Sums, other: Sums): Sums {
  for (const name in other) add(sums, name, other[name]);
  return sums;
}

/** Stored as names and amounts in turn, which parses several times faster than an object of ever-changing names. */
type Stored = (string | number)[];

export function addStored(sums: Sums, json: string): Sums {
  const stored = JSON.parse(json) as Stored;
  for (let at = 0; at < stored.length; at += 2) add(sums, stored[at]!, stored[at + 1] as number);
  return sums;
}

/** `json` with `sums` added to it. */
export function toStored(sums: Sums, json = '[]'): string {
  const stored = JSON.parse(json) as Stored;
  for (const key in sums) {
    const name = isBin(key) ? Number(key) : key;
    let at = 0;
    while (at < stored.length && stored[at] !== name) at += 2;
    const amount = sums[key]! + ((stored[at + 1] as number | undefined) ?? 0);
    stored[at] = name;
    // Seventeen digits of a duration would take as long to parse as the rest of the row.
    stored[at + 1] = key.includes('Ms') ? Math.round(amount * 100) / 100 : amount;
  }
  return JSON.stringify(stored);
}

/** The members of one family, as names and amounts. */
export function family(sums: Sums, name: string): [string, number][] {
  const prefix = `${name}:`;
  return Object.entries(sums).flatMap(([key, amount]): [string, number][] =>
    key.startsWith(prefix) ? [[key.slice(prefix.length), amount]] : [],
  );
}

export const figuresOfSums = (sums: Sums) => figuresOf(addTally(emptyTally(), sums));
