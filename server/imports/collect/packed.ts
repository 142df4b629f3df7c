import { deflateRawSync, inflateRawSync } from 'node:zlib';

const WORTH_DEFLATING = 2048;

/** A value kept in a fraction of the memory that its objects would take. */
export type Packed<Value> = (string | Uint8Array) & { readonly holds?: Value };

export function pack<Value>(value: Value): Packed<Value> {
  const text = JSON.stringify(value);
  // Copied, since zlib answers with a view of a much larger buffer.
  return text.length < WORTH_DEFLATING ? text : new Uint8Array(deflateRawSync(text, { level: 1 }));
}

export const unpack = <Value>(packed: Packed<Value>) =>
  JSON.parse(typeof packed === 'string' ? packed : inflateRawSync(packed).toString()) as Value;
