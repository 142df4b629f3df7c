import { pack, unpack } from '../stats/packing';
import { toUnit, type Vector } from './embeddings';

/** A tool's description counts as this many of the texts that came before its calls. */
const DESCRIPTION_TEXTS = 1;
const MEMORY_TEXTS = 200;
const MOST_TOOLS = 1000;
const EVERYTHING = '';
/** The centroid of replies that called no tool. They are long and many, so they stay out of what counts as usual. */
export const ANSWER = ' ';

export type SavedCentroids = [tool: string, texts: number, sum: string][];

interface Sum {
  texts: number;
  vector: Vector;
}

/** For each tool, what is said before its calls, as against what is said at all. */
export class Centroids {
  private readonly sums: Map<string, Sum>;
  private readonly directions = new Map<string, { description: Vector | undefined; direction: Vector }>();

  constructor(saved: SavedCentroids = []) {
    this.sums = new Map(saved.map(([tool, texts, sum]) => [tool, { texts, vector: new Float32Array(unpack(sum)) }]));
  }

  learn(said: Vector, tools: readonly string[], weight: number): void {
    // Vectors of another embedder cannot be compared with these.
    if (this.sums.values().next().value?.vector.length !== said.length) this.sums.clear();
    for (const tool of tools[0] === ANSWER ? tools : [EVERYTHING, ...tools]) {
      const sum = this.sums.get(tool) ?? { texts: 0, vector: new Float32Array(said.length) };
      const kept = 1 - weight / MEMORY_TEXTS;
      for (let i = 0; i < said.length; i++) sum.vector[i] = kept * sum.vector[i]! + weight * said[i]!;
      sum.texts = kept * sum.texts + weight;
      if (this.sums.size < MOST_TOOLS) this.sums.set(tool, sum);
    }
    this.directions.clear();
  }

  /** What sets a text apart from the usual one. Words such as "please" cancel out. */
  centred(said: Vector): Vector {
    return toUnit(this.lessUsual(said.slice(), 1));
  }

  /** The tool's centroid, centred likewise: its dot product with a centred text is their cosine. */
  directionOf(tool: string, description: Vector | undefined, dimensions: number): Vector {
    const known = this.directions.get(tool);
    if (known && known.description === description && known.direction.length === dimensions) return known.direction;
    const sum = this.sums.get(tool);
    const direction =
      sum?.vector.length === dimensions ? this.lessUsual(sum.vector.slice(), sum.texts) : new Float32Array(dimensions);
    if (description?.length === dimensions)
      for (let i = 0; i < dimensions; i++) direction[i]! += DESCRIPTION_TEXTS * description[i]!;
    this.directions.set(tool, { description, direction: toUnit(direction) });
    return direction;
  }

  save(): SavedCentroids {
    return [...this.sums].map(([tool, { texts, vector }]) => [tool, texts, pack(vector)]);
  }

  private lessUsual(vector: Vector, texts: number): Vector {
    const all = this.sums.get(EVERYTHING);
    if (all?.vector.length !== vector.length) return vector;
    for (let i = 0; i < vector.length; i++) vector[i]! -= (texts * all.vector[i]!) / (all.texts + 1);
    return vector;
  }
}
