import { MODEL_TOOL } from '@forerun/engine/events';
import type { Db } from '../db';
import { agentColumn, ALL, nameIn, toolColumn } from '../events/columns';
import { adviceFor } from './advice';
import { breakdownOf } from './breakdown';
import { gainOf } from './gain';
import { cover, DAY, pointsOf, snap, type Range, type Tiles } from './range';
import { addStored, addSums, emptySums, type Sums } from './sums';

export interface StatsFilter extends Range {
  agent?: string;
  tool?: string;
}

const total = (rows: { sums: string }[]) => rows.reduce((sum, { sums }) => addStored(sum, sums), emptySums());

/** Dashboards read rollups alone, so their cost does not grow with the calls stored. */
export function createStatsStore(db: Db) {
  async function read(projectId: string, tiles: Tiles[], agent: string | undefined, tool: string | { not: string }) {
    const rows = [];
    for (const { grain, from, to } of tiles) {
      const where = { projectId, grain, agent: agentColumn(agent), bucket: { gte: from, lt: to }, tool };
      rows.push(await db.read.rollup.findMany({ where, select: { bucket: true, tool: true, sums: true } }));
    }
    return rows.flat();
  }

  async function sumsByTool(projectId: string, { agent, tool, ...range }: StatsFilter) {
    const tools = new Map<string, Sums>();
    const wanted = tool === undefined ? { not: ALL } : toolColumn(tool);
    for (const row of await read(projectId, cover(snap(range, Date.now())), agent, wanted)) {
      tools.set(row.tool, addStored(tools.get(row.tool) ?? emptySums(), row.sums));
    }
    tools.delete(toolColumn(MODEL_TOOL));
    return [...tools].map(([column, sums]) => ({ tool: nameIn(column), sums }));
  }

  return {
    /** The range as it was widened to whole rollups, its totals and points, and the period before it. */
    async overview(projectId: string, { agent, tool, ...asked }: StatsFilter, timeZone = 'UTC') {
      const range = snap(asked, Date.now());
      const { from, to, stepMs } = range;
      const rows = await read(projectId, [range], agent, toolColumn(tool));
      const before = { from: from - (to - from), to: from };
      const previous = total(await read(projectId, cover(before), agent, toolColumn(tool)));
      const points = pointsOf(range, timeZone).map((point) => ({
        ...point,
        sums: total(rows.filter(({ bucket }) => bucket >= point.from && bucket < point.to)),
      }));
      const sums = points.reduce((sum, point) => addSums(sum, point.sums), emptySums());
      return {
        from,
        to,
        stepMs,
        current: breakdownOf(sums),
        previous: { ...before, ...breakdownOf(previous) },
        gain: gainOf(sums),
        points: points.map(({ sums, ...point }) => ({ ...point, ...breakdownOf(sums) })),
      };
    },

    /** Busiest first. */
    async tools(projectId: string, filter: StatsFilter) {
      const tools = await sumsByTool(projectId, filter);
      return tools
        .map(({ tool, sums }) => ({ tool, ...breakdownOf(sums) }))
        .sort((a, b) => b.figures.calls - a.figures.calls || a.tool.localeCompare(b.tool));
    },

    async advice(projectId: string, filter: StatsFilter) {
      const { from, to } = snap(filter, Date.now());
      return { from, to, items: adviceFor(await sumsByTool(projectId, filter)) };
    },

    /** Every agent and tool that the project has figures for, and how long ago its first and latest sessions began. */
    async dimensions(projectId: string) {
      const days = { projectId, grain: DAY };
      const agents = await db.read.rollup.groupBy({ by: ['agent'], where: { ...days, tool: ALL } });
      const tools = await db.read.rollup.groupBy({ by: ['tool'], where: { ...days, agent: ALL } });
      const names = (columns: string[]) => columns.flatMap((column) => (column === ALL ? [] : [nameIn(column)])).sort();
      async function ageMs(startedAt: 'asc' | 'desc') {
        const query = { where: { projectId, importId: '' }, orderBy: { startedAt }, select: { startedAt: true } };
        const session = await db.read.agentSession.findFirst(query);
        return session && Date.now() - session.startedAt;
      }
      return {
        oldestMs: await ageMs('asc'),
        newestMs: await ageMs('desc'),
        agents: names(agents.map(({ agent }) => agent)),
        tools: names(tools.map(({ tool }) => tool)).filter((tool) => tool !== MODEL_TOOL),
      };
    },
  };
}
