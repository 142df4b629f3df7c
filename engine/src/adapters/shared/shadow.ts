const headersBySignal = new WeakMap<AbortSignal, Record<string, string>>();

export const markSpeculative = (signal: AbortSignal, headers: Record<string, string>) =>
  void headersBySignal.set(signal, headers);

/** The headers that a tool should send upstream, given its abort signal: the shadow headers, or none for a real call. */
export const shadowHeaders = (signal: AbortSignal | undefined): Record<string, string> => ({
  ...(signal && headersBySignal.get(signal)),
});

/**
 * Some of what a framework hands a tool exists only once the model has asked, such as the messages so far. `run` gets
 * a stand-in for each. Touching one fails the speculation, even if the tool catches the error, and the real call runs.
 */
export async function withStandIns<Result>(run: (standIn: (what: string) => never) => Result): Promise<Result> {
  let refusal: Error | undefined;
  const standIn = (what: string) => {
    const refuse = () => {
      throw (refusal = new Error(`The tool uses ${what}, which a speculation does not have.`));
    };
    return new Proxy(() => {}, { get: refuse, has: refuse, ownKeys: refuse, apply: refuse }) as never;
  };
  const result = await run(standIn);
  if (refusal) throw refusal;
  return result;
}
