import { isRecord, type Json } from '../json';
import { hashText } from './text/hash';
import type { SpanKind } from './text/spans';
import { wordsOf } from './text/words';
import type { ToolShape } from './types';
import { origins } from './values/found';
import type { Recipe } from './values/rewrites';

const MOST_CHOICES = 12;
const LONGEST_DESCRIPTION = 300;
const SPANS_BY_FORMAT = new Map<unknown, SpanKind>([
  ['email', 'email'],
  ['uri', 'link'],
  ['date', 'date'],
  ['uuid', 'code'],
]);

/** A recipe that needs no learning, with the odds that it gives the right value. */
export interface PriorRecipe extends Recipe {
  odds: number;
}

export interface KnownTool extends ToolShape {
  hash: number;
  required: string[];
  /** Its name and the start of its description, as the intent probe embeds them. */
  gist: string;
  nameWords: number[];
  /** What each word of a read's name counts for. They add up to 1. */
  nameWeights: number[];
  descriptionWords: number[];
  /** Its kinship with each other tool, once asked for. */
  kinships: Map<string, number>;
}

const spaced = (name: string) => name.replace(/[_.-]+|(?<=[a-z])(?=[A-Z])/g, ' ');

export const propertiesOf = ({ schema }: ToolShape): [string, unknown][] =>
  Object.entries(isRecord(schema?.properties) ? schema.properties : {});

function requiredOf({ schema }: ToolShape): string[] {
  return Array.isArray(schema?.required) ? schema.required.filter((name) => typeof name === 'string') : [];
}

/** What a schema alone suggests for an argument. */
export function recipesFrom(name: string, property: unknown): PriorRecipe[] {
  const { enum: choices, const: only, format } = isRecord(property) ? property : ({} as Record<string, unknown>);
  const values = (Array.isArray(choices) ? choices.slice(0, MOST_CHOICES) : only === undefined ? [] : [only]) as Json[];
  const kind = SPANS_BY_FORMAT.get(format) ?? (/(?:^|[_-])id$|I[dD]$/.test(name) ? 'code' : undefined);
  return [
    { origin: origins.named(name), rewrite: '', odds: 2 },
    ...values.map((constant): PriorRecipe => ({
      origin: origins.literal,
      rewrite: '',
      constant,
      odds: 8 / values.length,
    })),
    ...(kind ? [{ origin: origins.part(origins.user, kind), rewrite: '', odds: 0.3 } as const] : []),
  ];
}

export function knownToolOf(shape: ToolShape): KnownTool {
  const description = shape.description.slice(0, LONGEST_DESCRIPTION);
  return {
    ...shape,
    hash: hashText(shape.name),
    required: requiredOf(shape),
    gist: `${spaced(shape.name)}. ${description}`,
    nameWords: wordsOf(spaced(shape.name)),
    nameWeights: [],
    kinships: new Map(),
    descriptionWords: [...new Set(wordsOf(description))],
  };
}
