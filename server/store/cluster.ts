import type { Db } from './db';
import type { Retention } from './events/upkeep';

/** An instance that has been silent for this long is taken for dead. */
const INSTANCE_TIMEOUT_MS = 10_000;
const NOTICE_LIFE_MS = 10_000;

export function createClusterStore(db: Db) {
  const newestNotice = async (from = db.read) => (await from.notice.aggregate({ _max: { id: true } }))._max.id ?? 0;

  return {
    /** Says that this instance is alive, and clears away what has lapsed. */
    beat: (id: string, buryOthers: boolean) =>
      db.write(async (tx) => {
        const now = Date.now();
        await tx.instance.upsert({ where: { id }, create: { id, seenAt: now }, update: { seenAt: now } });
        if (buryOthers) await tx.instance.deleteMany({ where: { seenAt: { lt: now - INSTANCE_TIMEOUT_MS } } });
        // The newest stays, since the next one's id follows from it.
        await tx.notice.deleteMany({ where: { at: { lt: now - NOTICE_LIFE_MS }, id: { lt: await newestNotice(tx) } } });
      }),

    async leave(id: string) {
      await db.write((tx) => tx.instance.deleteMany({ where: { id } }));
    },

    alive: async () => (await db.read.instance.findMany()).map(({ id }) => id),

    async retention() {
      const row = await db.read.sharedSetting.findUnique({ where: { name: 'retention' } });
      return row ? (JSON.parse(row.value) as Retention) : undefined;
    },

    async setRetention(retention: Retention) {
      const row = { name: 'retention', value: JSON.stringify(retention) };
      if (await db.read.sharedSetting.count({ where: row })) return;
      await db.write((tx) => tx.sharedSetting.upsert({ where: { name: row.name }, create: row, update: row }));
    },

    newestNotice: () => newestNotice(),

    async send(notice: { sender: string; topic: string; projectId: string; body: string }) {
      await db.write(async (tx) =>
        tx.notice.createMany({ data: { ...notice, id: (await newestNotice(tx)) + 1, at: Date.now() } }),
      );
    },

    /** What the others have sent since notice `after`. */
    async poll(id: string, after: number) {
      const { _min, _max } = await db.read.notice.aggregate({ _min: { id: true }, _max: { id: true } });
      const newest = _max.id ?? 0;
      const where = { id: { gt: after, lte: newest }, sender: { not: id } };
      const notices = newest > after ? await db.read.notice.findMany({ where, orderBy: { id: 'asc' } }) : [];
      return { notices, newest, missedSome: (_min.id ?? 0) > after + 1 || newest < after };
    },
  };
}
