export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Arguments that JSON carries exactly. Only these can be guessed. */
export type JsonArgs = Record<string, Json>;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
