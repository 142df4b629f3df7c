import { hash, randomUUID } from 'node:crypto';

/** Files count by their bytes, and functions not at all. Undefined for what JSON cannot hold, such as a cycle. */
export function keyOf(value: unknown): string | undefined {
  const sha256 = (data: string | Uint8Array) => hash('sha256', data, 'base64');
  try {
    return sha256(
      JSON.stringify(value, function (this: Record<string, unknown>, key, inner: unknown) {
        const original = this[key];
        return original instanceof Uint8Array ? { bytes: sha256(original) } : inner;
      }),
    );
  } catch {
    return undefined;
  }
}

/** Numbers call ids as they first appear, so that histories that differ only in them get one key. */
export function numberIds(): (id: string | undefined) => number {
  const numbers = new Map<string | undefined, number>();
  return (id) => numbers.getOrInsert(id, numbers.size);
}

const PROVIDER_STATE = /previous.?(response|interaction)|conversation|container|thread|session|mcp|search|plugins/i;

/** Whether these request options have the provider keep the conversation, or run tools itself. */
export const leavesWorkToProvider = (options: object | undefined): boolean =>
  Object.entries(options ?? {}).some(([key, value]) => Boolean(value) && PROVIDER_STATE.test(key));

const identities = new WeakMap<object, string>();

/** A model may hold settings that no request shows, so only the same object counts as the same model. */
export const identityOf = (model: object) => identities.getOrInsertComputed(model, () => randomUUID());
