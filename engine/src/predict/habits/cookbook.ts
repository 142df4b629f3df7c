import { Counters, type SavedCounters } from '../stats/counter';
import { hashText } from '../text/hash';
import type { RewriteName } from '../values/rewrites';

const MOST_SIGNATURES = 3;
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

/** One real read: for each of its arguments, the recipes that would have given it. */
export interface Derivation {
  tool: string;
  arguments: [name: string, recipes: StoredRecipe[]][];
}

export interface Signature {
  names: string[];
  share: number;
}

export type SavedCookbook = { recipes: SavedCounters; signatures: SavedCounters };

/** Which arguments each tool is given, and where each comes from. */
export class Cookbook {
  /** Changes whenever a recipe may have. */
  edition = 0;
  private readonly recipes: Counters;
  private readonly signatures: Counters;
  private readonly parsed = new Map<string, LearnedRecipe[]>();

  private readonly parsedSignatures = new Map<string, Signature[]>();

  constructor(saved?: SavedCookbook) {
    this.recipes = new Counters(saved?.recipes);
    this.signatures = new Counters(saved?.signatures);
  }

  learn({ tool, arguments: args }: Derivation, weight: number): void {
    this.signatures.add(tool, [JSON.stringify(args.map(([name]) => name).sort())], weight);
    for (const [name, recipes] of args) {
      const slot = `${tool}\t${name}`;
      this.recipes.add(
        slot,
        recipes.map(({ origin, rewrite, digest }) => JSON.stringify([origin, rewrite, digest])),
        weight,
      );
      this.parsed.delete(slot);
    }
    this.parsedSignatures.delete(tool);
    this.edition++;
  }

  recipesFor(tool: string, argument: string): readonly LearnedRecipe[] {
    const slot = `${tool}\t${argument}`;
    const counter = this.recipes.of(slot);
    const { trials } = counter;
    if (trials === 0) return [];
    if (!this.parsed.has(slot)) {
      const common = counter.ranked().filter(([, count]) => count >= LEAST_SHARE * trials);
      this.parsed.set(
        slot,
        common.map(([text, count]) => {
          const [origin, rewrite, digest] = JSON.parse(text) as [string, RewriteName, string];
          return { origin, rewrite, digest, hash: hashText(text), count, trials };
        }),
      );
    }
    return this.parsed.get(slot)!;
  }

  /** The sets of argument names that a tool is called with. Until there are any, it is `required`. */
  signaturesOf(tool: string, required: readonly string[]): readonly Signature[] {
    const counter = this.signatures.of(tool);
    if (counter.trials === 0) return [{ names: required.toSorted(), share: 1 }];
    if (!this.parsedSignatures.has(tool)) {
      const common = counter.ranked().slice(0, MOST_SIGNATURES);
      this.parsedSignatures.set(
        tool,
        common.map(([names, count]) => ({ names: JSON.parse(names) as string[], share: count / counter.trials })),
      );
    }
    return this.parsedSignatures.get(tool)!;
  }

  slots(): [tool: string, argument: string][] {
    return this.recipes.entries().map(([slot]) => slot.split('\t') as [string, string]);
  }

  save(): SavedCookbook {
    return { recipes: this.recipes.save(), signatures: this.signatures.save() };
  }
}
