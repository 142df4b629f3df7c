import { RE2JS } from 're2js';
import type { Json } from './json';
import type { Policy } from './policy';
import { snapshot } from './snapshot';

export const REDACTED = '[redacted]';

/** One search is linear, but finding every match can be quadratic. What is unsearched after this long is redacted. */
const PATTERN_TIME_MS = 500;

const SECRET_NAME = String.raw`pass(?:word|wd|phrase)|secret|credentials?|authorization|cookie|(?:api|access|private|secret|signing)[_ -]?key|token|密码|密钥|口令`;

/** These tokens only say where a list goes on, and the next call needs them. */
const PAGING = String.raw`(?<!(?:page|next|continuation|pagination|cursor|sync)[_ -]?)`;

const SECRET_SHAPES = [
  String.raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)`,
  String.raw`\b(?:Bearer|Basic) (?=[\w.~+/-]{0,64}[\d=])[\w.~+/=-]{12,}`,
  String.raw`(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?`,
  String.raw`\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|npm_)[\w-]{16,}`,
  String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
  String.raw`(?<=://[^\s/:@]{0,64}:)[^\s/@"]{1,256}(?=@)`,
];

/** What follows a secret's name in JSON (also inside a string), YAML, a header, a query or a sentence. */
const SEPARATOR = String.raw`\\{0,3}["']?[ \t]{0,8}(?:[:=：]|(?<=word )is(?= )|是)[ \t]{0,8}`;
const VALUE = String.raw`\\"[^]*?(?:\\"(?=\s*[,}\]])|$)|"(?:[^"\\]|\\[^]?)*"?|'(?:[^'\\\n]|\\.)*'?|\[[^\]]{0,4096}\]|\{[^}]{0,4096}\}|(?:(?:Bearer|Basic) )?[^\s,&"'\\}\]，。]+`;

/** Keeps the value's quotes, or borrows its name's, so that JSON in a string is still JSON. */
function maskNamedValue(_match: string, lead: string, value: string): string {
  const quote = /^\\?["']/.exec(value) ?? /\\?["']/.exec(lead);
  return lead + (quote?.[0] ?? '') + REDACTED + (quote?.[0] ?? '');
}

/** Gives a bounded JSON copy of any value, with its secrets replaced. A string stays a string. */
export interface Redactor {
  (text: string): string;
  (value: unknown): Json;
}

export function createRedactor({ secrets, keys, patterns }: Policy['redaction']): Redactor {
  const names = [
    ...(secrets ? [`(?=${SECRET_NAME})${PAGING}(?:${SECRET_NAME})`] : []),
    ...keys.map((key) => `(?<![a-z\\d])${RegExp.escape(key)}`),
  ].join('|');
  const secretKey = names ? new RegExp(`(?:${names})$`, 'i') : undefined;
  const namedValue = names ? new RegExp(`((?:${names})${SEPARATOR})(${VALUE})`, 'gi') : undefined;
  const shapes = secrets ? new RegExp(SECRET_SHAPES.join('|'), 'g') : undefined;
  const ownPatterns = patterns.map((source) => RE2JS.compile(source));
  let deadline = 0;

  function redactText(text: string): string {
    let masked = shapes ? text.replace(shapes, REDACTED) : text;
    if (namedValue) masked = masked.replace(namedValue, maskNamedValue);
    return ownPatterns.reduce(maskMatches, masked);
  }

  function maskMatches(text: string, pattern: RE2JS): string {
    const matcher = pattern.matcher(text);
    let [masked, from] = ['', 0];
    while (performance.now() < deadline) {
      if (!matcher.find()) return masked + text.slice(from);
      masked += text.slice(from, matcher.start()) + REDACTED;
      from = matcher.end();
    }
    return masked + REDACTED;
  }

  function redact(value: Json): Json {
    if (typeof value === 'string') return redactText(value);
    // An operator's pattern for a phone or card number holds for one stored as a number too.
    if (typeof value === 'number') return patterns.length && redactText(`${value}`) !== `${value}` ? REDACTED : value;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(redact);
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [redactText(key), secretKey?.test(key) ? REDACTED : redact(inner)]),
    );
  }

  return ((value: unknown) => {
    deadline = performance.now() + PATTERN_TIME_MS;
    return redact(snapshot(value));
  }) as Redactor;
}
