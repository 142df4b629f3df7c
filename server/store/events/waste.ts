import type { EngineEvent, Waste } from '@forerun/engine';
import type { Db } from '../db';
import { floorTo, HOUR, MINUTE } from '../stats/range';
import type { Bulk } from './bulk';
import { nameIn, toolColumn } from './columns';

export async function saveWaste(bulk: Bulk, projectId: string, instanceId: string, events: EngineEvent[]) {
  const rows = new Map<string, Waste & { minute: number }>();
  for (const event of events) {
    if (event.type !== 'speculation.discarded' && event.type !== 'audit.checked') continue;
    const [minute, tool] = [floorTo(event.at, MINUTE), toolColumn(event.tool)];
    const row = rows.getOrInsert(minute + tool, { minute, tool, calls: 0, cost: 0, tokens: 0 });
    row.calls++;
    row.cost += event.cost;
    if ('tokens' in event) row.tokens += event.tokens ?? 0;
  }
  await bulk.upsert(
    'InstanceWaste',
    [...rows.values()].map((row) => ({ projectId, instanceId, ...row })),
    { key: ['projectId', 'minute', 'instanceId', 'tool'], add: ['calls', 'cost', 'tokens'] },
  );
}

/** The last hour's waste of every other instance, stopped ones included: a restart does not refill a budget. */
export async function wasteElsewhere(db: Db, projectId: string, instanceId: string): Promise<Waste[]> {
  const groups = await db.read.instanceWaste.groupBy({
    by: ['tool'],
    where: { projectId, minute: { gt: Date.now() - HOUR - MINUTE }, instanceId: { not: instanceId } },
    _sum: { calls: true, cost: true, tokens: true },
  });
  return groups.map(({ tool, _sum: { calls, cost, tokens } }) => ({
    tool: nameIn(tool),
    calls: calls ?? 0,
    cost: cost ?? 0,
    tokens: tokens ?? 0,
  }));
}
