import { deflateRawSync, inflateRawSync } from 'node:zlib';

const WORTH_DEFLATING = 2048;
/** zlib's own memory for each call is freed late, so it is kept small. */
const LIGHT = { level: 1, memLevel: 5, chunkSize: 8192 };

/** An object in a fraction of its size: short ones as JSON, others deflated, in base64. The store keeps this form too. */
export type Packed<Value> = string & { readonly holds?: Value };

export const packJson = (json: string) =>
  json.length < WORTH_DEFLATING ? json : deflateRawSync(json, LIGHT).toString('base64');

export const pack = <Value extends object>(value: Value): Packed<Value> => packJson(JSON.stringify(value));

export const unpack = <Value>(packed: Packed<Value>) =>
  JSON.parse(packed.startsWith('{') ? packed : inflateRawSync(Buffer.from(packed, 'base64')).toString()) as Value;
