import { isRecord, type Json } from '@forerun/engine/events';

export interface ArgumentDiff {
  name: string;
  /** As JSON text, so that 7 and "7" look as different as they are. Absent where that side has no such argument. */
  guessed?: string;
  real?: string;
  same: boolean;
}

/** The order of keys makes no difference to a match, so it makes none here. */
const withSortedKeys = (_key: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const textsOf = (args: Json | undefined) =>
  new Map(
    Object.entries(isRecord(args) ? args : {}).map(([name, value]) => [name, JSON.stringify(value, withSortedKeys)]),
  );

export function diffArguments(guessedArgs: Json | undefined, realArgs: Json | undefined): ArgumentDiff[] {
  const guessed = textsOf(guessedArgs);
  const real = textsOf(realArgs);
  return [...new Set([...real.keys(), ...guessed.keys()])].map((name) => ({
    name,
    guessed: guessed.get(name),
    real: real.get(name),
    same: guessed.get(name) === real.get(name),
  }));
}
