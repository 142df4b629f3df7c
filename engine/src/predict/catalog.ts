import { compile } from 'json-p3';
import { isRecord, type Json } from '../json';
import { hashText } from './text/hash';
import type { SpanKind } from './text/spans';
import { wordsOf } from './text/words';
import type { DeclaredRules, ToolShape } from './types';
import { NOTHING, origins } from './values/found';
import type { Projection } from './values/harvest';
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
}

const append = <T>(map: Map<string, T[]>, key: string, item: T) =>
  (map.get(key) ?? map.set(key, []).get(key)!).push(item);

const spaced = (name: string) => name.replace(/[_.-]+|(?<=[a-z])(?=[A-Z])/g, ' ');

const propertiesOf = ({ schema }: ToolShape) => Object.entries(isRecord(schema?.properties) ? schema.properties : {});

function requiredOf({ schema }: ToolShape): string[] {
  return Array.isArray(schema?.required) ? schema.required.filter((name) => typeof name === 'string') : [];
}

/** What a schema alone suggests for an argument. */
function recipesFrom(name: string, property: unknown): PriorRecipe[] {
  const { enum: choices, const: only, format } = isRecord(property) ? property : ({} as Record<string, unknown>);
  const values = (Array.isArray(choices) ? choices.slice(0, MOST_CHOICES) : only === undefined ? [] : [only]) as Json[];
  const kind = SPANS_BY_FORMAT.get(format) ?? (/id$/i.test(name) ? 'code' : undefined);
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

/** The tools and the declared rules, indexed so that no step has to go through them all. */
export class Catalog {
  readonly tools = new Map<string, KnownTool>();
  readonly reads: KnownTool[];
  private readonly recipes = new Map<string, PriorRecipe[]>();
  private readonly projections = new Map<string, Projection[]>();
  private readonly transitions = new Map<string, DeclaredRules['transitions']>();
  private readonly takers = new Map<string, KnownTool[]>();
  private readonly toolsByWord = new Map<number, KnownTool[]>();

  constructor(
    readonly shapes: ToolShape[] = [],
    readonly rules: DeclaredRules = { transitions: [], projections: [] },
  ) {
    for (const shape of shapes) this.addTool(shape);
    this.reads = [...this.tools.values()].filter((tool) => tool.readOnly);
    for (const tool of this.reads) this.weighName(tool);
    for (const rule of rules.transitions) append(this.transitions, rule.from, rule);
    for (const rule of rules.projections) this.addProjection(rule);
  }

  isRead = (tool: string): boolean => this.tools.get(tool)?.readOnly ?? false;

  priorRecipes = (tool: string, argument: string): readonly PriorRecipe[] =>
    this.recipes.get(`${tool}\t${argument}`) ?? NOTHING;

  allPriorRecipes = (): PriorRecipe[] => [...this.recipes.values()].flat();

  projectionsFrom = (tool: string): readonly Projection[] => this.projections.get(tool) ?? NOTHING;

  /** The strongest rule for each tool that is declared to follow any of these. */
  declaredAfter(tools: readonly string[]): Map<string, DeclaredRules['transitions'][number]> {
    const strongest = new Map<string, DeclaredRules['transitions'][number]>();
    for (const rule of tools.flatMap((tool) => this.transitions.get(tool) ?? [])) {
      if (rule.probability > (strongest.get(rule.to)?.probability ?? -1)) strongest.set(rule.to, rule);
    }
    return strongest;
  }

  /** The reads with an argument that this `named` origin can fill. */
  takersOf = (origin: string): readonly KnownTool[] => this.takers.get(origin) ?? NOTHING;

  /** The reads with this word in their name or description. */
  describedWith = (word: number): readonly KnownTool[] => this.toolsByWord.get(word) ?? NOTHING;

  /** The share of a tool's name that was said. A word that many tools use counts for little. */
  nameShare(tool: KnownTool, said: { has(word: number): boolean }): number {
    let share = 0;
    for (let i = 0; i < tool.nameWords.length; i++) if (said.has(tool.nameWords[i]!)) share += tool.nameWeights[i]!;
    return share;
  }

  private weighName(tool: KnownTool) {
    const rarities = tool.nameWords.map((word) => Math.log((1 + this.reads.length) / this.describedWith(word).length));
    const total = rarities.reduce((a, b) => a + b, 0);
    tool.nameWeights = rarities.map((rarity) => rarity / total);
  }

  private addTool(shape: ToolShape) {
    const description = shape.description.slice(0, LONGEST_DESCRIPTION);
    const tool = {
      ...shape,
      hash: hashText(shape.name),
      required: requiredOf(shape),
      gist: `${spaced(shape.name)}. ${description}`,
      nameWords: wordsOf(spaced(shape.name)),
      nameWeights: [],
      descriptionWords: [...new Set(wordsOf(description))],
    };
    this.tools.set(tool.name, tool);
    if (!tool.readOnly) return;
    for (const [name, property] of propertiesOf(shape)) {
      this.recipes.set(`${tool.name}\t${name}`, recipesFrom(name, property));
      append(this.takers, origins.named(name), tool);
    }
    for (const word of new Set([...tool.nameWords, ...tool.descriptionWords])) {
      (this.toolsByWord.get(word) ?? this.toolsByWord.set(word, []).get(word)!).push(tool);
    }
  }

  private addProjection({ tool, argument, from, path }: DeclaredRules['projections'][number]) {
    const origin = origins.rule(from, path);
    if (!this.projectionsFrom(from).some((other) => other.origin === origin)) {
      append(this.projections, from, { origin, query: compile(path) });
    }
    append(this.recipes, `${tool}\t${argument}`, { origin, rewrite: '', odds: DECLARED_ODDS });
    const required = this.tools.get(tool)?.required;
    if (required && !required.includes(argument)) required.push(argument);
  }
}

export const DECLARED_ODDS = 500;
