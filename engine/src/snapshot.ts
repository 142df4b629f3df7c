import type { Json } from './json';

const SNAPSHOT_LIMITS = { characters: 128_000, values: 10_000, depth: 32 };
const CUT = '[…]';

function plainFormOf(value: object): unknown {
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return `[${value.byteLength} bytes]`;
  if (value instanceof Error) return value.message;
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...(value as Set<unknown>)];
  return 'toJSON' in value && typeof value.toJSON === 'function' ? (value.toJSON as () => unknown)() : value;
}

/** A bounded JSON copy of any value, however large, deep or cyclic. It is what gets searched and stored. */
export function snapshot(root: unknown): Json {
  let { characters, values } = SNAPSHOT_LIMITS;
  const ancestors: object[] = [];
  const spent = () => values <= 0 || characters <= 0;

  function copyText(text: string): string {
    const room = Math.max(0, characters);
    characters -= text.length;
    // A slice would keep the whole of the original alive; a round trip through bytes does not.
    return text.length <= room ? text : Buffer.from(text.slice(0, room)).toString() + CUT;
  }

  function copyList(list: unknown[]): Json {
    const items: Json[] = [];
    while (items.length < list.length && !spent()) items.push(copy(list[items.length]));
    return items.length < list.length ? [...items, CUT] : items;
  }

  function copyRecord(record: object): Json {
    const entries: [string, Json][] = [];
    for (const key of Object.keys(record)) {
      if (spent()) return Object.fromEntries([...entries, [CUT, CUT]]);
      const inner = (record as Record<string, unknown>)[key];
      if (inner !== undefined) entries.push([copyText(key), copy(inner)]);
    }
    return Object.fromEntries(entries);
  }

  function copy(value: unknown): Json {
    values--;
    if (typeof value === 'string') return copyText(value);
    if (typeof value === 'boolean') return value;
    if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
    if (typeof value === 'bigint') return String(value);
    if (typeof value !== 'object' || value === null) return null;
    if (ancestors.length >= SNAPSHOT_LIMITS.depth || ancestors.includes(value)) return CUT;
    ancestors.push(value);
    const plain = plainFormOf(value);
    const copied = plain !== value ? copy(plain) : Array.isArray(value) ? copyList(value) : copyRecord(value);
    ancestors.pop();
    return copied;
  }

  try {
    return copy(root);
  } catch {
    // A getter or a proxy threw.
    return '[unreadable]';
  }
}
