import type { Json } from '../../json';

type Rewrite = (value: Json) => Json | undefined;

const ofText =
  (rewrite: (text: string) => Json | undefined): Rewrite =>
  (value) =>
    typeof value === 'string' ? rewrite(value) : undefined;

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ].*)?$/s;
const DAY_MS = 86_400_000;

const dateAs = (layout: string) => ofText((text) => (ISO_DATE.test(text) ? text.replace(ISO_DATE, layout) : undefined));

const dateMoved = (days: number) =>
  ofText((text) => {
    const time = ISO_DATE.test(text) ? Date.parse(text.slice(0, 10)) : NaN;
    return Number.isNaN(time) ? undefined : new Date(time + days * DAY_MS).toISOString().slice(0, 10);
  });

const DATE_REWRITES = {
  'as YYYY-MM-DD': dateAs('$1-$2-$3'),
  'as YYYY/MM/DD': dateAs('$1/$2/$3'),
  'as YYYYMMDD': dateAs('$1$2$3'),
  'as MM/DD/YYYY': dateAs('$2/$3/$1'),
  'as DD/MM/YYYY': dateAs('$3/$2/$1'),
  'as DD.MM.YYYY': dateAs('$3.$2.$1'),
  'as YYYY-MM': dateAs('$1-$2'),
  'a day later': dateMoved(1),
  'a day earlier': dateMoved(-1),
};

/** The ways a value is changed on its way to an argument, simplest first, each under the words that explain it. */
export const REWRITES = {
  '': (value) => value,
  'as text': (value) => (typeof value === 'number' ? String(value) : undefined),
  'as a number': ofText((text) => (/^-?\d{1,15}(?:\.\d+)?$/.test(text) ? Number(text) : undefined)),
  'as a list of one': (value) => (Array.isArray(value) ? undefined : [value]),
  'in lower case': ofText((text) => text.toLowerCase()),
  capitalised: ofText((text) => text.charAt(0).toUpperCase() + text.slice(1)),
  'in upper case': ofText((text) => text.toUpperCase()),
  'without its leading mark': ofText((text) => (/^[#/@~]/.test(text) ? text.slice(1) : undefined)),
  'joined by commas': (value) =>
    Array.isArray(value) && value.every((item) => typeof item === 'string') ? value.join(',') : undefined,
  ...DATE_REWRITES,
} satisfies Record<string, Rewrite>;

export type RewriteName = keyof typeof REWRITES;

const ALL = Object.keys(REWRITES) as RewriteName[];
const UNDATED = ALL.filter((name) => !(name in DATE_REWRITES));

/** Those that could give this value. Dates are costly to try, and few arguments are dates. */
export const rewritesFor = (target: Json): readonly RewriteName[] =>
  typeof target === 'string' && /^\d\d/.test(target) ? ALL : UNDATED;

/** How to get an argument: take the values of an origin, rewrite them, and perhaps put text around them. */
export interface Recipe {
  origin: string;
  rewrite: RewriteName;
  /** What was learned word for word: the value itself for a literal, otherwise a prefix and a suffix. */
  constant?: Json;
}

export function cook({ rewrite, constant }: Recipe, value: Json): Json | undefined {
  const rewritten = REWRITES[rewrite](value);
  if (!Array.isArray(constant)) return rewritten;
  const [prefix, suffix] = constant as [string, string];
  return typeof rewritten === 'string' ? prefix + rewritten + suffix : undefined;
}
