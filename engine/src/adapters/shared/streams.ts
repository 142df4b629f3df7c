import { PassThrough } from 'node:stream';

export const isAsyncIterable = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.asyncIterator in value;

/**
 * Keeps back the opening of an early reply until it says something. With nothing passed on, a reply that then fails
 * can still be replaced by a real call.
 */
export async function* fromFirstWord<Chunk>(chunks: AsyncIterable<Chunk>, saysSomething: (chunk: Chunk) => boolean) {
  let held: Chunk[] | undefined = [];
  for await (const chunk of chunks) {
    if (held && !saysSomething(chunk)) held.push(chunk);
    else {
      yield* [...(held ?? []), chunk];
      held = undefined;
    }
  }
  yield* held ?? [];
}

/** Yields what `produce` pushes, as it comes, and then fails if `produce` did. */
export async function* pushed<Value>(produce: (push: (value: Value) => void) => Promise<unknown>) {
  const queue = new PassThrough({ objectMode: true });
  const ended = produce((value) => queue.write({ value })).finally(() => queue.end());
  ended.catch(() => {});
  for await (const { value } of queue as AsyncIterable<{ value: Value }>) yield value;
  await ended;
}
