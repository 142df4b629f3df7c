const RECHECK_MS = 1000;

/** A stream outlives the check that opened it, so this asks again before passing more on. */
export async function* whileAllowed<Item>(
  stream: AsyncIterable<Item>,
  check: () => Promise<unknown>,
  rethrow: (error: unknown) => never,
) {
  let checkedAt = Date.now();
  try {
    for await (const item of stream) {
      if (Date.now() - checkedAt > RECHECK_MS) {
        await check();
        checkedAt = Date.now();
      }
      yield item;
    }
  } catch (error) {
    rethrow(error);
  }
}
