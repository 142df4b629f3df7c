import { ServerError } from '../../errors';
import type { Db } from '../db';
import { type ToolRow, touch } from './records';

export function logTools(db: Db) {
  return {
    /** What is known of a tool grows: a log that only names it takes nothing away. */
    addTools: (projectId: string, tools: ToolRow[], maxTools: number) =>
      db.write(async (tx) => {
        const stored = new Map((await tx.logTool.findMany({ where: { projectId } })).map((row) => [row.name, row]));
        if (stored.size + tools.filter(({ name }) => !stored.has(name)).length > maxTools) {
          throw new ServerError('BAD_REQUEST', `A project's logs may name at most ${maxTools} tools.`);
        }
        for (const { name, ...given } of tools) {
          const known = stored.get(name);
          const definition = JSON.stringify({
            ...JSON.parse(known?.definition ?? '{}'),
            ...JSON.parse(given.definition),
          });
          const readOnly = given.readOnly ?? known?.readOnly ?? null;
          if (definition === known?.definition && readOnly === known.readOnly) continue;
          await tx.logTool.upsert({
            where: { projectId_name: { projectId, name } },
            create: { projectId, name, definition, readOnly },
            update: { definition, readOnly },
          });
          await touch(tx, projectId);
        }
      }),

    tools: (projectId: string) => db.read.logTool.findMany({ where: { projectId }, orderBy: { name: 'asc' } }),

    /** These tools are reads, and every other is a write. */
    setReadOnly: (projectId: string, names: string[]) =>
      db.write(async (tx) => {
        await tx.logTool.updateMany({ where: { projectId }, data: { readOnly: false } });
        await tx.logTool.updateMany({ where: { projectId, name: { in: names } }, data: { readOnly: true } });
        await touch(tx, projectId);
      }),
  };
}
