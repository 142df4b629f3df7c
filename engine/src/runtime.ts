import { ForerunError } from './errors';

/** A fault in prediction fails open, so on an older Node the engine would seem to work, and never guess. */
export function assertRuntime(): void {
  if (Object.hasOwn(Map.prototype, 'getOrInsert')) return;
  throw new ForerunError('old-runtime', `Forerun needs Node 26 or later, and this is ${process.version}.`);
}
