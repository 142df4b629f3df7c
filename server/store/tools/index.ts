import type { ToolDeclaration } from '@forerun/engine';
import { ServerError } from '../../errors';
import type { Db, Tx } from '../db';
import { linkedEngines } from './linked';
import { registeredTools } from './registrations';

const MAX_TOOLS_PER_SOURCE = 5000;

/** Writes what is new or changed, and returns the names that the source declared before and did not now. */
async function declare(tx: Tx, projectId: string, source: string, tools: ToolDeclaration[]) {
  const rows = await tx.toolRegistration.findMany({ where: { projectId, source } });
  const stored = new Map(rows.map((row) => [row.name, row.declaration]));
  for (const tool of tools) {
    const key = { projectId, source, name: tool.name };
    const state = { declaration: JSON.stringify(tool), changedAt: Date.now() };
    if (stored.get(tool.name) !== state.declaration) {
      await tx.toolRegistration.upsert({
        where: { projectId_source_name: key },
        create: { ...key, ...state },
        update: state,
      });
    }
    stored.delete(tool.name);
  }
  return [...stored.keys()];
}

export function createToolsStore(db: Db) {
  return {
    ...linkedEngines(db),

    /** Replaces a source's tools. */
    async register(projectId: string, source: string, tools: ToolDeclaration[]) {
      await db.write(async (tx) => {
        const gone = await declare(tx, projectId, source, tools);
        await tx.toolRegistration.deleteMany({ where: { projectId, source, name: { in: gone } } });
      });
    },

    /** Adds to a source's tools, for a source that is several processes, each of which knows only its own. */
    async add(projectId: string, source: string, tools: ToolDeclaration[]) {
      await db.write(async (tx) => {
        const others = await declare(tx, projectId, source, tools);
        if (others.length + tools.length <= MAX_TOOLS_PER_SOURCE) return;
        throw new ServerError('BAD_REQUEST', `A project takes at most ${MAX_TOOLS_PER_SOURCE} linked tools.`);
      });
    },

    async forget(projectId: string, source: string, name: string) {
      await db.write((tx) => tx.toolRegistration.deleteMany({ where: { projectId, source, name } }));
    },

    async list(projectId: string) {
      const tools = await registeredTools(db.read, projectId);
      return [...tools.values()].sort((a, b) => a.name.localeCompare(b.name));
    },

    async resetBreaker(projectId: string, name: string) {
      const { count } = await db.write((tx) =>
        tx.toolRegistration.updateMany({ where: { projectId, name }, data: { breakerResets: { increment: 1 } } }),
      );
      if (!count) throw new ServerError('NOT_FOUND', `There is no tool "${name}" in this project.`);
    },

    async breakerResets(projectId: string): Promise<Record<string, number>> {
      const rows = await db.read.toolRegistration.findMany({
        where: { projectId, breakerResets: { gt: 0 } },
        select: { name: true, breakerResets: true },
        orderBy: [{ name: 'asc' }, { breakerResets: 'asc' }],
      });
      return Object.fromEntries(rows.map((row) => [row.name, row.breakerResets]));
    },
  };
}
