type Numbers = Float32Array | Int32Array | Uint8Array;

/** A typed array as text, for a saved model. */
export const pack = (numbers: Numbers): string =>
  Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength).toString('base64');

export const unpack = (text: string): ArrayBuffer => new Uint8Array(Buffer.from(text, 'base64')).buffer;
