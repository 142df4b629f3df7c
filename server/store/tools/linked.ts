import type { ToolHealth } from '@forerun/engine';
import type { Presence } from '@forerun/engine/console';
import type { Db } from '../db';

const FORGET_AFTER_MS = 86_400_000;
/** Three missed heartbeats. */
const SILENT_AFTER_MS = 35_000;

export const linkedEngines = (db: Db) => ({
  async sawEngine(projectId: string, { id, name, policyVersion, dropped, health }: Presence) {
    const seenAt = Date.now();
    const state = { name, policyVersion: policyVersion ?? null, dropped, health: JSON.stringify(health), seenAt };
    await db.write(async (tx) => {
      await tx.linkedEngine.deleteMany({ where: { projectId, seenAt: { lt: seenAt - FORGET_AFTER_MS } } });
      await tx.linkedEngine.upsert({
        where: { projectId_id: { projectId, id } },
        create: { projectId, id, ...state },
        update: state,
      });
    });
  },

  async engines(projectId: string) {
    const rows = await db.read.linkedEngine.findMany({ where: { projectId }, orderBy: { seenAt: 'desc' }, take: 200 });
    return rows.map((row) => ({
      ...row,
      health: JSON.parse(row.health) as ToolHealth[],
      connected: Date.now() - row.seenAt < SILENT_AFTER_MS,
    }));
  },
});
