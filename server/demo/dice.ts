import { hash } from 'node:crypto';

/** Repeatable chance. A roll depends on the seed and its label alone, so lanes agree whatever order they roll in. */
export function diceOf(seed: number | string) {
  const roll = (label: string) => parseInt(hash('sha256', `${seed}/${label}`).slice(0, 8), 16) / 2 ** 32;
  const between = (label: string, least: number, most: number) => least + Math.floor(roll(label) * (most - least + 1));
  return {
    between,
    chance: (label: string, probability: number) => roll(label) < probability,
    pick: <Item>(label: string, items: readonly Item[]) => items[between(label, 0, items.length - 1)] as Item,
  };
}

export type Dice = ReturnType<typeof diceOf>;

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

/** A day of the sample data's year, as YYYY-MM-DD. */
export const dayOf = (offset: number) => new Date(Date.UTC(2027, 2, 1 + offset)).toISOString().slice(0, 10);
