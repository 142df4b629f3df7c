import type { Db, Tx } from '../db';
import { bulkOf } from '../events/bulk';

export interface RecordRow {
  key: string;
  source: string;
  bytes: number;
  body: string;
}

export interface ToolRow {
  name: string;
  definition: string;
  readOnly?: boolean;
}

export interface FileRef {
  id: string;
  projectId: string;
  name: string | null;
}

const PAGE_ROWS = 2000;
const PAGE_BYTES = 2 * 2 ** 20;
const DELETE_ROWS = 500;
const DAY_MS = 86_400_000;

/** Marks the project's report as out of date. */
export const touch = (tx: Tx, projectId: string) =>
  tx.logReport.upsert({
    where: { projectId },
    create: { projectId, revision: 1 },
    update: { revision: { increment: 1 } },
    select: { revision: true },
  });

/** The logs themselves. They move in small batches, so that the events of live calls never wait long behind them. */
export function logRecords(db: Db) {
  async function removeFile(projectId: string, id: string) {
    const where = { projectId, fileId: id };
    for (
      let rows;
      (rows = await db.read.logRecord.findMany({ where, select: { id: true }, take: DELETE_ROWS })).length;
    ) {
      const ids = rows.map((row) => row.id);
      await db.write(async (tx) => [
        await tx.logRecord.deleteMany({ where: { id: { in: ids } } }),
        await touch(tx, projectId),
      ]);
    }
    await db.write((tx) => tx.logFile.deleteMany({ where: { projectId, id } }));
  }

  return {
    removeFile,

    /** Stores the records that the project lacks. `json` holds `RecordRow`s. */
    addRecords: (file: FileRef, json: string) =>
      db.write(async (tx) => {
        const { id: fileId, projectId } = file;
        const given = JSON.parse(json) as RecordRow[];
        const where = { projectId, key: { in: given.map((row) => row.key) } };
        const known = new Set((await tx.logRecord.findMany({ where, select: { key: true } })).map((row) => row.key));
        const rows = given.filter((row) => !known.has(row.key));
        await bulkOf(tx, db.dialect).insert(
          'LogRecord',
          rows.map((row) => ({ ...row, projectId, fileId })),
        );
        const sums = { added: rows.length, known: known.size, bytes: rows.reduce((sum, row) => sum + row.bytes, 0) };
        await tx.logFile.upsert({
          where: { id: fileId },
          create: { ...file, ...sums, at: Date.now() },
          update: {
            added: { increment: sums.added },
            known: { increment: sums.known },
            bytes: { increment: sums.bytes },
          },
        });
        if (rows.length) await touch(tx, projectId);
        return { added: sums.added, known: sums.known };
      }),

    async describeFile(id: string, summary: string) {
      await db.write((tx) => tx.logFile.updateMany({ where: { id }, data: { summary } }));
    },

    /** The next records' bodies. With `sources`, only those of these conversations and traces. */
    async page(projectId: string, after: number, sources?: string[]) {
      const where = { projectId, id: { gt: after }, source: sources && { in: sources } };
      const orderBy = { id: 'asc' } as const;
      const sizes = await db.read.logRecord.findMany({
        where,
        orderBy,
        select: { id: true, bytes: true },
        take: PAGE_ROWS,
      });
      let bytes = 0;
      const last = (sizes.find((row) => (bytes += row.bytes) >= PAGE_BYTES) ?? sizes.at(-1))?.id;
      if (last === undefined) return undefined;
      const rows = await db.read.logRecord.findMany({
        where: { ...where, id: { gt: after, lte: last } },
        orderBy,
        select: { body: true },
      });
      return { last, bytes, bodies: rows.map((row) => row.body) };
    },

    files: (projectId: string) => db.read.logFile.findMany({ where: { projectId }, orderBy: { at: 'desc' } }),

    /** Removes the files past an age, and the oldest past a size. The newest stays, whatever its size. */
    async retain(projectId: string, limits: { days: number; bytes: number }) {
      const files = await db.read.logFile.findMany({ where: { projectId }, orderBy: { at: 'desc' } });
      let bytes = 0;
      const expired = files.filter(
        (file, index) =>
          ((bytes += file.bytes) > limits.bytes && index > 0) || file.at < Date.now() - limits.days * DAY_MS,
      );
      for (const { id } of expired) await removeFile(projectId, id);
      return expired.length;
    },
  };
}
