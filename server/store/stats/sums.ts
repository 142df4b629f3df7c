import { addTally, emptyTally, figuresOf } from '@forerun/engine/events';

/**
 * The engine's counters, and families of finer ones named `family:member`, such as `discard:expired`.
 * All of them add up over sessions, tools and time. A zero is left out.
 */
export type Sums = Record<string, number>;

export function add(sums: Sums, name: string, amount = 1) {
  if (amount) sums[name] = (sums[name] ?? 0) + amount;
}

export function addSums(sums: Sums, other: Sums): Sums {
  for (const name in other) add(sums, name, other[name]);
  return sums;
}

/** The members of one family, as names and amounts. */
export function family(sums: Sums, name: string): [string, number][] {
  const prefix = `${name}:`;
  return Object.entries(sums).flatMap(([key, amount]): [string, number][] =>
    key.startsWith(prefix) ? [[key.slice(prefix.length), amount]] : [],
  );
}

export const figuresOfSums = (sums: Sums) => figuresOf(addTally(emptyTally(), sums));
