export type ErrorCode =
  | 'invalid-policy'
  | 'invalid-tool'
  | 'invalid-recording'
  | 'invalid-model'
  | 'unknown-tool'
  | 'speculation-discarded'
  | 'old-runtime';

/** Tell these apart by `code`: a bundler may load more than one copy of the class. */
export class ForerunError extends Error {
  override readonly name = 'ForerunError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Anything can be thrown, even a value that cannot be turned into text. */
export function messageOf(error: unknown): string {
  try {
    if (!(error instanceof Error)) return String(error);
    // A failed connection to a name with several addresses has a code, and no message.
    return String(error.message || ((error as { code?: string }).code ?? error.name));
  } catch {
    return 'An error with no message';
  }
}
