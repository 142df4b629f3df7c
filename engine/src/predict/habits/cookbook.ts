import type { Json } from '../../json';
import { Counter, Counters, type SavedCounters } from '../stats/counter';
import { hashText } from '../text/hash';
import { shapeOf } from '../text/shape';
import type { RewriteName } from '../values/rewrites';

const BORROWED_TRIALS = 10;
const MOST_SIGNATURES = 12;
const USUAL_RECIPES = 4;
/** A recipe this rare, once there is plenty to go by, was a coincidence. */
const LEAST_SHARE = 0.015;

/** A recipe as it is stored: its constant stays in the vault, under `digest`. */
export interface StoredRecipe {
  origin: string;
  rewrite: RewriteName;
  digest: string;
}

export interface LearnedRecipe extends StoredRecipe {
  hash: number;
  count: number;
  trials: number;
}

/** One real read: for each of its arguments, the recipes that would have given it, and its outline. */
export interface Derivation {
  tool: string;
  arguments: [name: string, recipes: StoredRecipe[], shape: number][];
}

export interface Signature {
  names: string[];
  share: number;
}

/** The outlines that the values of arguments of one name have had. */
export interface Shapes {
  shareOf(value: Json): number;
  /** That the next value has an outline not seen before: small for ids, large for free text. */
  novelty: number;
}

/** An argument's commonest recipes, and its shapes. */
export interface Source {
  recipes: LearnedRecipe[];
  shapes: Shapes;
}

export type SavedCookbook = {
  recipes: SavedCounters;
  byName: SavedCounters;
  signatures: SavedCounters;
  shapes: SavedCounters;
};

/** One argument's recipes, commonest first. Those of other tools' arguments of its name count as a few trials more. */
function blended(own: Counter, namesakes: Counter): LearnedRecipe[] {
  const borrowed = Math.min(1, BORROWED_TRIALS / namesakes.trials);
  const trials = own.trials + borrowed * namesakes.trials;
  return [...new Set([...own.ranked(), ...namesakes.ranked()].map(([text]) => text))]
    .map((text) => ({ text, count: own.count(text) + borrowed * namesakes.count(text) }))
    .filter(({ count }) => count >= LEAST_SHARE * trials)
    .sort((a, b) => b.count - a.count)
    .map(({ text, count }) => {
      const [origin, rewrite, digest] = JSON.parse(text) as [string, RewriteName, string];
      return { origin, rewrite, digest, hash: hashText(text), count, trials };
    });
}

/** Which arguments each tool is given, and where each comes from. */
export class Cookbook {
  /** Changes whenever a recipe may have. */
  edition = 0;
  private readonly recipes: Counters;
  private readonly byName: Counters;
  private readonly signatures: Counters;
  private readonly shapes: Counters;
  private readonly parsed = new Map<string, LearnedRecipe[]>();
  private readonly parsedSignatures = new Map<string, Signature[]>();

  private readonly sources = new Map<string, { names: string[]; sources: Source[] }>();

  constructor(saved?: SavedCookbook) {
    this.recipes = new Counters(saved?.recipes);
    this.byName = new Counters(saved?.byName);
    this.signatures = new Counters(saved?.signatures);
    this.shapes = new Counters(saved?.shapes);
  }

  learn({ tool, arguments: args }: Derivation, weight: number): void {
    this.signatures.add(tool, [JSON.stringify(args.map(([name]) => name).sort())], weight);
    for (const [name, recipes, shape] of args) {
      this.shapes.add(name, [`${shape}`], weight);
      const slot = `${tool}\t${name}`;
      const texts = recipes.map(({ origin, rewrite, digest }) => JSON.stringify([origin, rewrite, digest]));
      this.recipes.add(slot, texts, weight);
      this.byName.add(name, texts, weight);
    }
    this.parsed.clear();
    this.sources.clear();
    this.parsedSignatures.delete(tool);
    this.edition++;
  }

  recipesFor(tool: string, argument: string): readonly LearnedRecipe[] {
    const slot = `${tool}\t${argument}`;
    return this.parsed.getOrInsertComputed(slot, () => blended(this.recipes.of(slot), this.byName.of(argument)));
  }

  shapesOf(argument: string): Shapes {
    const counter = this.shapes.of(argument);
    return {
      shareOf: (value) => counter.trials && counter.count(`${shapeOf(value)}`) / counter.trials,
      novelty: Math.min(1, (1 + counter.ranked().length) / (1 + counter.trials)),
    };
  }

  /** The arguments that a tool is usually given. */
  usualSourcesOf(tool: string, required: readonly string[]): readonly Source[] {
    const { names } = this.signaturesOf(tool, required)[0]!;
    const known = this.sources.get(tool);
    if (known?.names === names) return known.sources;
    const sources = names.map((name) => ({
      recipes: this.recipesFor(tool, name).slice(0, USUAL_RECIPES),
      shapes: this.shapesOf(name),
    }));
    this.sources.set(tool, { names, sources });
    return sources;
  }

  /** Only what was seen of this tool, with its true counts. */
  seenRecipesFor(tool: string, argument: string): readonly LearnedRecipe[] {
    return blended(this.recipes.of(`${tool}\t${argument}`), new Counter());
  }

  /** The sets of argument names that a tool is called with. Until there are any, it is `required`. */
  signaturesOf(tool: string, required: readonly string[]): readonly Signature[] {
    const counter = this.signatures.of(tool);
    if (counter.trials === 0) return [{ names: required.toSorted(), share: 1 }];
    return this.parsedSignatures.getOrInsertComputed(tool, () => {
      const common = counter.ranked().slice(0, MOST_SIGNATURES);
      return common.map(([names, count]) => ({ names: JSON.parse(names) as string[], share: count / counter.trials }));
    });
  }

  slots(): [tool: string, argument: string][] {
    return this.recipes.entries().map(([slot]) => slot.split('\t') as [string, string]);
  }

  save(): SavedCookbook {
    return {
      recipes: this.recipes.save(),
      byName: this.byName.save(),
      signatures: this.signatures.save(),
      shapes: this.shapes.save(),
    };
  }
}
