import { wordsOf } from '../text/words';
import type { Embedder } from '../types';

const DIMENSIONS = 256;
const REMEMBERED_TEXTS = 2000;
const TEXTS_PER_REQUEST = 64;
/** A failing embedder must not collect an unbounded queue. */
const MOST_REQUESTS = 64;

export type Vector = Float32Array;

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

/** Scales in place. A vector of zeros, or one with anything but numbers in it, comes out as zeros. */
export function toUnit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector));
  if (!(length > 0 && length < Infinity)) return vector.fill(0);
  for (let i = 0; i < vector.length; i++) vector[i]! /= length;
  return vector;
}

/** The default embedder: each distinct word, or pair of Chinese characters, adds one to a hashed dimension or takes one away. */
function hashedEmbedding(text: string): Vector {
  const vector = new Float32Array(DIMENSIONS);
  for (const word of new Set(wordsOf(text))) vector[word % DIMENSIONS]! += word & DIMENSIONS ? 1 : -1;
  return toUnit(vector);
}

/** Vectors for texts, without ever waiting: a plugged embedder's answer serves whoever asks after it has come. */
export class Embeddings {
  private readonly recent = new Map<string, Vector | undefined>();
  private readonly pinned = new Map<string, Vector>();
  private readonly requests = new Map<string, Promise<void>>();

  constructor(private readonly embedder?: Embedder) {}

  vectorOf(text: string): Vector | undefined {
    if (!text) return undefined;
    if (this.pinned.has(text) || this.recent.has(text)) return this.pinned.get(text) ?? this.recent.get(text);
    if (!this.embedder) this.remember(text, hashedEmbedding(text));
    else if (!this.requests.has(text) && this.requests.size < MOST_REQUESTS)
      this.requests.set(text, this.request(text));
    return this.recent.get(text);
  }

  /** Settles when these texts have their answers, if any of them is still being embedded. */
  awaited(texts: string[]): Promise<void> | undefined {
    const open = texts.flatMap((text) => this.requests.get(text) ?? []);
    return open.length > 0 ? Promise.all(open).then(() => undefined) : undefined;
  }

  /** Embeds these texts ahead of learning, and holds them until `unpin`. */
  *pin(texts: () => string[]): Generator<Promise<void>, void> {
    const distinct = this.embedder ? [...new Set(texts())].filter((text) => text && !this.recent.get(text)) : [];
    for (let from = 0; from < distinct.length; from += TEXTS_PER_REQUEST) {
      const some = distinct.slice(from, from + TEXTS_PER_REQUEST);
      yield this.embed(some).then((vectors) => vectors.forEach((vector, i) => this.pinned.set(some[i]!, vector)));
    }
  }

  unpin(): void {
    for (const [text, vector] of this.pinned) this.remember(text, vector);
    this.pinned.clear();
  }

  private async request(text: string) {
    const [vector] = await this.embed([text]);
    this.requests.delete(text);
    this.remember(text, vector);
  }

  /** Prediction goes on without the probe when the embedder fails. */
  private async embed(texts: string[]): Promise<Vector[]> {
    try {
      return (await this.embedder!(texts)).map((numbers) => toUnit(Float32Array.from(numbers)));
    } catch {
      return [];
    }
  }

  private remember(text: string, vector: Vector | undefined) {
    this.recent.set(text, vector);
    if (this.recent.size > REMEMBERED_TEXTS) this.recent.delete(this.recent.keys().next().value!);
  }
}
