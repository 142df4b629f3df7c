import { ServerError } from '../../errors';
import type { Db } from '../db';
import { bulkOf } from '../events/bulk';
import { jobOf } from './jobs';

export type RunRow = {
  position: number;
  key: string;
  runId: string;
  title: string;
  words: string;
  agent: string | null;
  calls: number;
  startAt: number | null;
  sources: string;
};

const RUNS_PAGE = 20;

export function logReports(db: Db) {
  const headOf = (projectId: string) =>
    db.read.logReport.findUnique({ where: { projectId }, select: { revision: true, reportId: true, body: true } });

  return {
    async state(projectId: string) {
      const { revision = 0, body = null } = (await headOf(projectId)) ?? {};
      return { revision, body, job: await jobOf(db.read, projectId) };
    },

    async addRuns(reportId: string, json: string) {
      const rows = (JSON.parse(json) as RunRow[]).map((row) => ({ ...row, reportId }));
      await db.write((tx) => bulkOf(tx, db.dialect).insert('LogRun', rows));
    },

    async dropRuns(reportId: string) {
      await db.write((tx) => tx.logRun.deleteMany({ where: { reportId } }));
    },

    /** Puts the report that a job made in place of the last, unless the job was cancelled. */
    saveReport: (projectId: string, reportId: string, body: string, models: string) =>
      db.write(async (tx) => {
        if ((await jobOf(tx, projectId))?.id !== reportId) return false;
        const last = await tx.logReport.findUnique({ where: { projectId }, select: { reportId: true } });
        if (last?.reportId) await tx.logRun.deleteMany({ where: { reportId: last.reportId } });
        await tx.logReport.updateMany({ where: { projectId }, data: { reportId, body, models } });
        return true;
      }),

    /** Forgets all that was drawn from the logs, once some are removed. The tools go with the last file. */
    dropReport: (projectId: string) =>
      db.write(async (tx) => {
        const last = await tx.logReport.findUnique({ where: { projectId }, select: { reportId: true } });
        if (last?.reportId) await tx.logRun.deleteMany({ where: { reportId: last.reportId } });
        await tx.logReport.updateMany({
          where: { projectId },
          data: { reportId: null, body: null, models: null, job: null },
        });
        if (!(await tx.logFile.count({ where: { projectId } }))) await tx.logTool.deleteMany({ where: { projectId } });
      }),

    async runs(projectId: string, search: string, page: number) {
      const reportId = (await headOf(projectId))?.reportId ?? '';
      // The same escape on both databases, so that a search for "50%" means those characters.
      const pattern = `%${search.toLowerCase().replace(/[!%_]/g, '!$&')}%`;
      const found = await db.read.$queryRaw<Pick<RunRow, 'key' | 'runId' | 'title' | 'agent' | 'calls' | 'startAt'>[]>`
        SELECT "key", "runId", "title", "agent", "calls", "startAt" FROM "LogRun"
        WHERE "reportId" = ${reportId} AND "words" LIKE ${pattern} ESCAPE '!'
        ORDER BY "position" LIMIT ${RUNS_PAGE + 1} OFFSET ${page * RUNS_PAGE}`;
      return {
        runs: found.slice(0, RUNS_PAGE).map((run) => ({ ...run, calls: Number(run.calls) })),
        more: found.length > RUNS_PAGE,
      };
    },

    /** What it takes to play one run as the report did. */
    async playable(projectId: string, key: string) {
      const report = await db.read.logReport.findUnique({ where: { projectId } });
      const run = await db.read.logRun.findFirst({ where: { reportId: report?.reportId ?? '', key } });
      if (!run || !report?.body) throw new ServerError('NOT_FOUND', 'The latest report has no such run.');
      return {
        sources: JSON.parse(run.sources) as string[],
        runId: run.runId,
        body: report.body,
        models: report.models ?? '[]',
      };
    },

    learnedKeys: async (projectId: string) =>
      (await db.read.learnedRun.findMany({ where: { projectId }, select: { key: true } })).map((row) => row.key),

    async markLearned(projectId: string, keys: string[]) {
      const rows = keys.map((key) => ({ projectId, key }));
      await db.write((tx) => bulkOf(tx, db.dialect).insert('LearnedRun', rows, 'ON CONFLICT DO NOTHING'));
    },
  };
}
