import type { Json } from '../../json';

const TOKEN = /[[\]{}()]|"(?:[^"\\]|\\.){0,4000}"|'(?:[^'\\]|\\.){0,4000}'|["']|[^\s[\]{}(),:="']+/gs;
const ESCAPE = /\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gis;
const CONTROLS = new Map(Object.entries({ n: '\n', t: '\t', r: '\r' }));
const CONSTANTS = new Map<string, Json>(
  Object.entries({ true: true, True: true, false: false, False: false, null: null, None: null }),
);
const MOST_TOKENS = 6000;
const DEEPEST = 24;

const unescape = (text: string) =>
  text.replace(ESCAPE, (_, unicode?: string, byte?: string, char: string = '') => {
    const code = unicode ?? byte;
    return code ? String.fromCharCode(parseInt(code, 16)) : (CONTROLS.get(char) ?? char);
  });

function scalarOf(token: string): Json {
  if (token[0] === '"' || token[0] === "'") return unescape(token.slice(1, -1));
  if (CONSTANTS.has(token)) return CONSTANTS.get(token) ?? null;
  return Number.isFinite(Number(token)) ? Number(token) : token;
}

interface Open {
  isObject: boolean;
  items: Json[];
}

function close({ isObject, items }: Open): Json {
  if (!isObject) return items;
  const pairs: [string, Json][] = [];
  for (let i = 0; i + 1 < items.length; i += 2) {
    const name = items[i];
    pairs.push([typeof name === 'string' ? name : JSON.stringify(name), items[i + 1]!]);
  }
  return Object.fromEntries(pairs);
}

/**
 * Reads what `JSON.parse` refuses: Python's repr, JSON Lines, and either of them cut short.
 * A value that the cut went through is dropped, since half an id would be a wrong one.
 */
export function readLooseJson(text: string): Json {
  const stack: Open[] = [{ isObject: false, items: [] }];
  const closeInnermost = () => {
    const value = close(stack.pop()!);
    stack.at(-1)!.items.push(value);
  };
  let tokens = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (++tokens > MOST_TOKENS || stack.length > DEEPEST || token === '"' || token === "'") break;
    const after = text[index + token.length];
    if ('[{('.includes(token)) {
      // `Name(field=1)` is a record, as `{'field': 1}` is.
      const isObject = token === '{' || (token === '(' && /^\w+=/.test(text.slice(index + 1, index + 60)));
      stack.push({ isObject, items: [] });
    } else if (']})'.includes(token)) {
      if (stack.length > 1) closeInnermost();
    } else if (after !== '(' && after !== undefined) stack.at(-1)!.items.push(scalarOf(token));
  }
  while (stack.length > 1) closeInnermost();
  const { items } = stack[0]!;
  return items.length === 1 ? items[0]! : items;
}
