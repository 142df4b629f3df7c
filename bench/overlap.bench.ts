// What overlapping sessions cost each other, under the default scope and under proposed entity scopes.
// BENCH_LOGS names a log with a `group` (the customer) on each run and a NAME.tools.json beside it.
import {
  createStandIns,
  foldsOf,
  footprintOf,
  learnFrom,
  proposeScopes,
  rehearse,
  scriptOf,
  withScopes,
  type Fold,
} from '@forerun/engine/replay';
import { meanOverlap, schedule, twinOf } from './logs/schedule';
import { report } from './report';
import { readCorpus } from './support/corpus';

const { tools, recordings } = await readCorpus();
const timing = { trustTimestamps: false };
const reads = new Set(tools.filter((tool) => tool.readOnly).map((tool) => tool.name));
const dealt = foldsOf(recordings);
const folds: Fold[] = [];
for (const fold of dealt) {
  folds.push({
    model: await learnFrom(dealt.filter((other) => other !== fold).flat(), { tools }),
    scripts: fold.map((recording) => scriptOf({ ...recording, principal: recording.group ?? recording.id }, timing)),
  });
}
const scripts = folds.flatMap((fold) => fold.scripts).sort((a, b) => a.id.localeCompare(b.id));
const runs = scripts.map((script) => footprintOf(script, 0, reads));
const played = new Set(runs.map((run) => run.id));
const customers = new Set(runs.map((run) => run.principal)).size;
const stage = { tools, standIn: createStandIns(scripts, timing) };
const policies = { 'default scope': {}, 'entity scopes': withScopes({}, proposeScopes(scripts, reads)) };

async function measure(sessions: number, apart: boolean, scope: keyof typeof policies) {
  // Keeping a customer's runs apart takes more customers than sessions. Twins make up the number, and only write.
  const copies = apart ? Math.ceil((2 * sessions) / customers) : 1;
  const twins = Array.from({ length: copies - 1 }, (_, copy) => runs.map((run) => twinOf(run, copy + 1))).flat();
  const traffic = schedule([...runs, ...twins], sessions, apart);
  const { figures, lostTo } = await rehearse(folds, { ...stage, traffic, policy: policies[scope] });
  const coverage = 100 * (figures.coverage ?? 0);
  const overlap = `${meanOverlap(traffic, played).toFixed(0)} under way on average`;
  report(
    `${sessions} sessions (${overlap}), ${scope}${apart ? '' : ", one customer's runs overlapping"}`,
    coverage,
    '% coverage',
  );
  const lost = lostTo.reduce((sum, write) => sum + write.hits, 0);
  if (lostTo[0])
    console.log(`    ${lost} hits lost to other sessions' writes; most to ${lostTo[0].tool} (${lostTo[0].hits})`);
  return coverage;
}

await measure(1, true, 'default scope');
const alone = await measure(1, true, 'entity scopes');
for (const sessions of [20, 200]) await measure(sessions, true, 'default scope');
await measure(20, true, 'entity scopes');
const busiest = await measure(200, true, 'entity scopes');
if (customers < runs.length) await measure(200, false, 'entity scopes');
report('200 sessions with entity scopes, below one session', alone - busiest, 'points', { atMost: 5 });
