/** A long computation that yields between small pieces, so that its caller can pause it. */
export type Work<Result = void> = Generator<void, Result>;

export function* gather<Item, Result>(items: Item[], work: (item: Item) => Work<Result[]>): Work<Result[]> {
  const results: Result[][] = [];
  for (const item of items) results.push(yield* work(item));
  return results.flat();
}
