import { ServerError } from '../errors';
import type { Db } from './db';

const BUILT_IN = { default: 'Default', demo: 'Demo' };
const MAX_PROJECTS = 100;

export function createProjectsStore(db: Db) {
  return {
    list: () => db.read.project.findMany({ orderBy: [{ createdAt: 'asc' }, { id: 'asc' }] }),

    async seed() {
      if (await db.read.project.count()) return;
      await db.write(async (tx) => {
        for (const [id, name] of Object.entries(BUILT_IN)) {
          await tx.project.upsert({ where: { id }, create: { id, name, createdAt: Date.now() }, update: {} });
        }
      });
    },

    create: (id: string, name: string) =>
      db.write(async (tx) => {
        if (await tx.project.count({ where: { id } })) throw new ServerError('CONFLICT', `Project "${id}" exists.`);
        if ((await tx.project.count()) >= MAX_PROJECTS) {
          throw new ServerError('BAD_REQUEST', `There can be at most ${MAX_PROJECTS} projects.`);
        }
        return tx.project.create({ data: { id, name, createdAt: Date.now() } });
      }),

    rename: (id: string, name: string) => db.write((tx) => tx.project.update({ where: { id }, data: { name } })),
  };
}
