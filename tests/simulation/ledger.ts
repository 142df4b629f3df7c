import type { Dice } from './dice';

/** A ledger that two instances share. It is slow at times, and fails at times. */
export function sharedLedger(clock, dice: Dice, overlaps, onWrite: (takesMs: number) => void) {
  const entries = new Map<string, { write; instance: number; endedAt: number }>();
  const lagMs = () => dice.pick([0, 2, 10, 10, 30, 30, 30, 30, 400]);
  async function reach(ms: number) {
    await clock.sleep(ms);
    if (ms > 100 && dice.chance(0.5)) throw new Error('the database is away');
  }
  return (instance: number) => ({
    async begin(write) {
      const ms = lagMs();
      onWrite(ms);
      const entered = structuredClone(write);
      await reach(ms);
      entries.set(write.id, { write: entered, instance, endedAt: Infinity });
    },
    async end(write) {
      await reach(lagMs());
      const entry = entries.get(write.id);
      if (entry) entry.endedAt = clock.now();
    },
    async conflict(scope, withinMs: number) {
      await reach(lagMs());
      const since = clock.now() - withinMs;
      return [...entries.values()].find(
        (entry) => entry.instance !== instance && entry.endedAt >= since && overlaps(entry.write.scope, scope),
      )?.write;
    },
  });
}
