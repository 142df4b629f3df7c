import type { Episode, ToolDeclaration } from '@forerun/engine';
import { ServerError } from '../errors';
import type { Db } from './db';

/** Sessions to learn from, with the tools as they were. */
export interface Lesson {
  tools: ToolDeclaration[];
  episodes: Episode[];
}

const LEASE_MS = 15_000;
const LESSONS_AT_ONCE = 40;
const MAX_LESSONS = 100;

/** Models and lessons cross threads as JSON text, which is copied far faster than objects are. */
export function createModelsStore(db: Db) {
  return {
    /** The model, unless the caller has this version already. */
    async newerThan(projectId: string, version: number) {
      const row = await db.read.learnedModel.findFirst({ where: { projectId, version: { gt: version } } });
      return row ? { version: row.version, body: row.body } : undefined;
    },

    /** When sessions end faster than they can be learned, the oldest lessons give way. */
    addLesson: (projectId: string, body: string) =>
      db.write(async (tx) => {
        await tx.lesson.createMany({ data: { projectId, body } });
        const query = { where: { projectId }, select: { id: true }, skip: MAX_LESSONS };
        const surplus = await tx.lesson.findFirst({ ...query, orderBy: { id: 'desc' } });
        if (surplus) await tx.lesson.deleteMany({ where: { projectId, id: { lte: surplus.id } } });
      }),

    lessons: (projectId: string) =>
      db.read.lesson.findMany({ where: { projectId }, orderBy: { id: 'asc' }, take: LESSONS_AT_ONCE }),

    async projectsWithLessons() {
      return (await db.read.lesson.groupBy({ by: ['projectId'] })).map(({ projectId }) => projectId);
    },

    /** Takes or renews the right to train. False while another holds it. */
    lease: (projectId: string, trainer: string) =>
      db.write(async (tx) => {
        const now = Date.now();
        if (!(await tx.learnedModel.count({ where: { projectId } })))
          await tx.learnedModel.create({ data: { projectId } });
        const { count } = await tx.learnedModel.updateMany({
          where: { projectId, OR: [{ trainer }, { leaseUntil: { lt: now } }] },
          data: { trainer, leaseUntil: now + LEASE_MS },
        });
        return count > 0;
      }),

    async release(projectId: string, trainer: string) {
      const data = { trainer: null, leaseUntil: 0 };
      await db.write((tx) => tx.learnedModel.updateMany({ where: { projectId, trainer }, data }));
    },

    forget: (projectId: string) =>
      db.write(async (tx) => {
        await tx.learnedModel.updateMany({ where: { projectId }, data: { version: { increment: 1 }, body: null } });
        await tx.lesson.deleteMany({ where: { projectId } });
        await tx.learnedRun.deleteMany({ where: { projectId } });
      }),

    /** Saves the model that was trained from version `from`, and forgets the lessons that went into it. */
    save: (projectId: string, from: number, body: string, lessonIds: number[]) =>
      db.write(async (tx) => {
        const { count } = await tx.learnedModel.updateMany({
          where: { projectId, version: from },
          data: { version: from + 1, body, savedAt: Date.now() },
        });
        if (!count) throw new ServerError('CONFLICT', 'Another process changed the model meanwhile. Try again.');
        await tx.lesson.deleteMany({ where: { id: { in: lessonIds } } });
      }),
  };
}
