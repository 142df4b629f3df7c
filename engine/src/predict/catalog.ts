import { compile } from 'json-p3';
import { knownToolOf, propertiesOf, recipesFrom, type KnownTool, type PriorRecipe } from './known-tool';
import type { DeclaredRules, ToolShape } from './types';
import { NOTHING, origins } from './values/found';
import type { Projection } from './values/harvest';

/** The odds that a declared projection gives the right value, until real calls say otherwise. */
export const DECLARED_ODDS = 500;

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
    for (const rule of rules.transitions) this.transitions.getOrInsert(rule.from, []).push(rule);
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

  /** The position among these words of the weightiest that is in a tool's name, or -1. */
  mentionIn(tool: KnownTool, words: readonly number[]): number {
    let [position, weightiest] = [-1, 0];
    tool.nameWords.forEach((word, i) => {
      const at = tool.nameWeights[i]! > weightiest ? words.indexOf(word) : -1;
      if (at >= 0) [position, weightiest] = [at, tool.nameWeights[i]!];
    });
    return position;
  }

  /** The share of a tool's name that another's has too: tools about one kind of thing take the same values. */
  kinship(tool: KnownTool, other: string): number {
    return tool.kinships.getOrInsertComputed(other, () =>
      this.nameShare(tool, new Set(this.tools.get(other)?.nameWords)),
    );
  }

  private weighName(tool: KnownTool) {
    const rarities = tool.nameWords.map((word) => Math.log((1 + this.reads.length) / this.describedWith(word).length));
    const total = rarities.reduce((a, b) => a + b, 0);
    tool.nameWeights = rarities.map((rarity) => rarity / total);
  }

  private addTool(shape: ToolShape) {
    const tool = knownToolOf(shape);
    this.tools.set(tool.name, tool);
    if (!tool.readOnly) return;
    for (const [name, property] of propertiesOf(shape)) {
      this.recipes.set(`${tool.name}\t${name}`, recipesFrom(name, property));
      this.takers.getOrInsert(origins.named(name), []).push(tool);
    }
    for (const word of new Set([...tool.nameWords, ...tool.descriptionWords]))
      this.toolsByWord.getOrInsert(word, []).push(tool);
  }

  private addProjection({ tool, argument, from, path }: DeclaredRules['projections'][number]) {
    const origin = origins.rule(from, path);
    if (!this.projectionsFrom(from).some((other) => other.origin === origin)) {
      this.projections.getOrInsert(from, []).push({ origin, query: compile(path) });
    }
    this.recipes.getOrInsert(`${tool}\t${argument}`, []).push({ origin, rewrite: '', odds: DECLARED_ODDS });
    const required = this.tools.get(tool)?.required;
    if (required && !required.includes(argument)) required.push(argument);
  }
}
