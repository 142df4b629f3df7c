import { createTranslator } from 'next-intl';
import { describe, expect, it } from 'vitest';

const catalogues = Object.entries(import.meta.glob('../**/*messages.ts', { eager: true })).flatMap(([path, module]) =>
  Object.values(module).flatMap((value) => (value.en && typeof value.en === 'object' ? [[path, value]] : [])),
);

const flatten = (tree, prefix = '') =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );

const namesIn = (message, pattern) => [...new Set([...message.matchAll(pattern)].map(([, name]) => name))].sort();
// A word in braces after `one` or `other` is a plural's text, not an argument.
const argumentsOf = (message) => namesIn(message, /(?<!(?:[,}] (?:one|other)|=\d+) )\{(\w+)[,}]/g);
const tagsOf = (message) => namesIn(message, /<(\w+)>/g);

describe.each(catalogues)('%s', (_path, catalogue) => {
  it('says everything in Chinese too, with the same arguments', () => {
    const shapeOf = (tree) =>
      Object.fromEntries(flatten(tree).map(([key, text]) => [key, [argumentsOf(text), tagsOf(text)]]));
    expect(shapeOf(catalogue.zh)).toEqual(shapeOf(catalogue.en));
  });

  it('has one Chinese term for running ahead, and one for running early', () => {
    expect(flatten(catalogue.zh).filter(([, text]) => /[超提]前运行/.test(text))).toEqual([]);
  });

  it.each(['en', 'zh'])('is valid ICU in %s', (locale) => {
    const errors = [];
    const t = createTranslator({
      locale,
      timeZone: 'UTC',
      messages: catalogue[locale],
      onError: ({ message }) => errors.push(message),
    });
    for (const [key, text] of flatten(catalogue[locale])) {
      const values = [...argumentsOf(text).map((name) => [name, 2]), ...tagsOf(text).map((name) => [name, String])];
      t.markup(key, Object.fromEntries(values));
    }
    expect(errors).toEqual([]);
  });
});
