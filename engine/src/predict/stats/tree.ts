import { BINS } from './math';

/** Three numbers a node: its feature (-1 for a leaf), its highest left bin or its value, and its right child's offset. */
export type Tree = number[];

export function treeValue(tree: ArrayLike<number>, root: number, bins: Uint8Array, row: number): number {
  let node = root;
  for (let feature = tree[node]!; feature >= 0; feature = tree[node]!) {
    node += bins[row + feature]! <= tree[node + 1]! ? 3 : tree[node + 2]!;
  }
  return tree[node + 1]!;
}

export interface Growth {
  bins: Uint8Array;
  width: number;
  margins: Float32Array;
  /** The loss's gradient and curvature at each row. */
  gradients: Float32Array;
  curvatures: Float32Array;
  /** The features that this tree may split on. */
  features: number[];
  /** A feature below this number is a rate, which may only raise a score as it rises. */
  rising: number;
  /** Curvature that every leaf starts with, which draws its value towards zero. */
  shrinkage: number;
  random: () => number;
}

const DEEPEST = 5;
const LEARNING_RATE = 0.26;
const LEAST_GAIN = 1;
/** Less curvature than this is what rounding leaves in a bin with no rows. */
const EMPTY = 0.01;

function histogramOf(
  rows: Int32Array,
  { bins, width, gradients, curvatures }: Growth,
  features: number[],
): Float32Array {
  const histogram = new Float32Array(2 * BINS * features.length);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i]!;
    const start = row * width;
    const gradient = gradients[row]!;
    const curvature = curvatures[row]!;
    for (let f = 0; f < features.length; f++) {
      const at = 2 * (f * BINS + bins[start + features[f]!]!);
      histogram[at]! += gradient;
      histogram[at + 1]! += curvature;
    }
  }
  return histogram;
}

/** A bin at random that has some of the node's rows on either side, or -1. */
function randomCut(histogram: Float32Array, start: number, random: () => number): number {
  let [lowest, highest] = [0, BINS - 1];
  while (lowest < highest && histogram[start + 2 * lowest + 1]! < EMPTY) lowest++;
  while (lowest < highest && histogram[start + 2 * highest + 1]! < EMPTY) highest--;
  return lowest < highest ? lowest + Math.floor(random() * (highest - lowest)) : -1;
}

/** Each feature offers one cut at random. Free to choose its cuts, a tree would fence off single tasks. */
function bestSplit(histogram: Float32Array, gradient: number, curvature: number, growth: Growth) {
  const { features, rising, shrinkage, random } = growth;
  let best: { feature: number; bin: number } | undefined;
  let bestScore = (gradient * gradient) / (curvature + shrinkage) + LEAST_GAIN;
  for (let f = 0; f < features.length; f++) {
    const cut = randomCut(histogram, 2 * f * BINS, random);
    let leftGradient = 0;
    let leftCurvature = 0;
    for (let bin = 0; bin <= cut; bin++) {
      leftGradient += histogram[2 * (f * BINS + bin)]!;
      leftCurvature += histogram[2 * (f * BINS + bin) + 1]!;
    }
    if (Math.min(leftCurvature, curvature - leftCurvature) < shrinkage / 5) continue;
    const left = leftGradient / (leftCurvature + shrinkage);
    const right = (gradient - leftGradient) / (curvature - leftCurvature + shrinkage);
    const score = left * leftGradient + right * (gradient - leftGradient);
    if (score <= bestScore || (features[f]! < rising && left > right)) continue;
    bestScore = score;
    best = { feature: features[f]!, bin: cut };
  }
  return best;
}

/** Moves the rows that go left to the front, and says how many they are. */
function partition(rows: Int32Array, { bins, width }: Growth, feature: number, bin: number): number {
  let left = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i]!;
    if (bins[row * width + feature]! > bin) continue;
    rows[i] = rows[left]!;
    rows[left++] = row;
  }
  return left;
}

function leaf(rows: Int32Array, value: number, { margins }: Growth): Tree {
  for (let i = 0; i < rows.length; i++) margins[rows[i]!]! += value;
  return [-1, value, 0];
}

function branch(rows: Int32Array, histogram: Float32Array, depth: number, growth: Growth): Tree {
  let gradient = 0;
  let curvature = 0;
  for (let bin = 0; bin < BINS; bin++) {
    gradient += histogram[2 * bin]!;
    curvature += histogram[2 * bin + 1]!;
  }
  const split = depth < DEEPEST ? bestSplit(histogram, gradient, curvature, growth) : undefined;
  if (!split) return leaf(rows, Math.fround((LEARNING_RATE * gradient) / (curvature + growth.shrinkage)), growth);
  const middle = partition(rows, growth, split.feature, split.bin);
  const sides = [rows.subarray(0, middle), rows.subarray(middle)] as const;
  // The larger side's histogram is the parent's less the smaller side's.
  const smaller = 2 * middle < rows.length ? 0 : 1;
  // A leaf needs only its sums, which any one feature gives.
  const counted = histogramOf(
    sides[smaller],
    growth,
    depth + 1 < DEEPEST ? growth.features : growth.features.slice(0, 1),
  );
  for (let i = 0; i < counted.length; i++) histogram[i]! -= counted[i]!;
  const [left, right] = sides.map((side, i) => branch(side, i === smaller ? counted : histogram, depth + 1, growth));
  return [split.feature, split.bin, 3 + left!.length, ...left!, ...right!];
}

/** One regression tree of gradient boosting. Reorders `rows`, and adds its values to their margins. */
export const growTree = (rows: Int32Array, growth: Growth): Tree =>
  branch(rows, histogramOf(rows, growth, growth.features), 0, growth);
