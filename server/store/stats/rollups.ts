import { emptyTally, type Tally } from '@forerun/engine/events';
import type { Bulk } from '../events/bulk';
import { agentColumn, ALL, toolColumn } from '../events/columns';
import { DAY, floorTo, HOUR, MINUTE } from './range';
import { addSums, emptySums, toStored, type Sums } from './sums';

interface Cell {
  grain: number;
  agent: string;
  bucket: number;
  tool: string;
}

const nameOf = ({ grain, agent, bucket, tool }: Cell) => `${grain} ${bucket} ${agent} ${tool}`;

/** Gathers what one batch adds to a project's rollups. */
export class RollupChanges {
  private readonly minutes = new Map<string, { at: number; agent?: string; tool?: string; sums: Tally & Sums }>();

  /** The sums to add an event to. */
  at(at: number, agent: string | undefined, tool: string | undefined): Tally & Sums {
    const name = `${floorTo(at, MINUTE)} ${agent?.length} ${tool?.length} ${agent}${tool}`;
    const empty = () => ({ at, agent, tool, sums: Object.assign(emptySums(), emptyTally()) });
    return this.minutes.getOrInsertComputed(name, empty).sums;
  }

  /** Sums over all agents and all tools are stored too, so that a query reads about as many rows as it draws. */
  private spread() {
    const cells = new Map<string, { cell: Cell; sums: Sums }>();
    for (const { at, agent, tool, sums } of this.minutes.values()) {
      const nonZero = addSums(emptySums(), sums);
      const agents = agent === undefined ? [ALL] : [ALL, agentColumn(agent)];
      const tools = tool === undefined ? [ALL] : [ALL, toolColumn(tool)];
      for (const grain of [MINUTE, HOUR, DAY]) {
        const bucket = floorTo(at, grain);
        for (const cell of agents.flatMap((agent) => tools.map((tool) => ({ grain, agent, bucket, tool })))) {
          const name = nameOf(cell);
          cells.set(name, { cell, sums: addSums(cells.get(name)?.sums ?? emptySums(), nonZero) });
        }
      }
    }
    return cells;
  }

  async save(bulk: Bulk, projectId: string) {
    const cells = this.spread();
    const keys = [...cells.values()].map(({ cell }) => ({ projectId, ...cell }));
    const found = await bulk.find<Cell & { sums: string }>('Rollup', keys);
    const stored = new Map(found.map((row) => [nameOf(row), row.sums]));
    const rows = [...cells].map(([name, { cell, sums }]) => ({
      projectId,
      ...cell,
      sums: toStored(sums, stored.get(name)),
    }));
    await bulk.upsert('Rollup', rows, { key: ['projectId', 'grain', 'agent', 'bucket', 'tool'], replace: ['sums'] });
  }
}
