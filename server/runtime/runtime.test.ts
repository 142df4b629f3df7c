import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import {
  createDatabase,
  describeDatabases,
  openTestRuntime,
  startTestServer,
  type TestDatabase,
} from '../../tests/support';
import { createShop, visitShop } from '../../tests/support/shop';
import type { Runtime } from '.';

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 45_000 });

describeDatabases('runtimes that share a database', (dialect) => {
  let database: TestDatabase;
  const running = new Set<Runtime>();
  beforeEach(async () => void (database = await createDatabase(dialect)));
  afterEach(async () => {
    await Promise.all([...running].map(close));
    await database.remove();
  });
  const close = (runtime: Runtime) => (running.delete(runtime), runtime.close());
  async function open() {
    const runtime = await openTestRuntime({ database });
    running.add(runtime);
    const project = runtime.project('default');
    await project.setTools('shop', createShop().tools);
    return { runtime, project, engine: project.engine, learned: () => project.engine.describeModel().episodes };
  }

  it('keep sessions, policy and what was yet to be learned through a restart', async () => {
    const before = await open();
    await before.runtime.store.policy.edit('default', { actor: 'test' }, { threshold: 0.6 });
    for (const user of ['ann_1', 'bob_2', 'cy_3']) await visitShop(before.engine, user);
    await close(before.runtime);

    const between = await open();
    expect(between.engine.policy.threshold).toBe(0.6);
    expect((await between.runtime.store.events.list('default', { limit: 10 })).items).toHaveLength(3);
    await eventually(() => expect(between.learned()).toBe(3));
    await close(between.runtime);

    const { engine } = await open();
    expect(engine.describeModel().transitions).toContainEqual(
      expect.objectContaining({ from: 'get_user', to: 'get_order', count: 3 }),
    );
  });

  it('learn each session once, whichever of them ran it, and all load the model', async () => {
    const instances = await Promise.all([open(), open()]);
    for (let visit = 0; visit < 6; visit++) await visitShop(instances[visit % 2].engine, `user_${visit}`);
    const history = [
      { type: 'user' as const, text: 'Hello' },
      { type: 'step' as const, calls: [{ tool: 'get_user', args: {} }] },
    ];
    await Promise.all(instances.map(({ project }, index) => project.trainOn([{ owner: `bulk_${index}`, history }])));
    await eventually(() => expect(instances.map(({ learned }) => learned())).toEqual([8, 8]));
    expect(instances[0].runtime.project('demo').engine.describeModel().episodes).toBe(0);

    await instances[0].project.forgetModel();
    await eventually(() => expect(instances.map(({ learned }) => learned())).toEqual([0, 0]));
  });

  it("hear of each other's stop switch and new projects", async () => {
    const [here, there] = await Promise.all([open(), open()]);
    await here.runtime.store.policy.setStopped('default', { actor: 'test' }, true);
    await here.runtime.policyChanged('default');
    expect(here.engine.policy.stopped).toBe(true);
    await here.runtime.createProject('shop', 'Shop');
    await eventually(() => expect(there.runtime.project('shop').engine.policy.stopped).toBe(false));
    expect(there.engine.policy.stopped).toBe(true);
  });

  it("keep what the server was told to keep, whatever a command's own settings", async () => {
    const server = await startTestServer({ database, env: { FORERUN_RETENTION_DAYS: '365' } });
    await server.close();
    const { runtime } = await open();
    expect(runtime.settings.retention.days).toBe(30);
    expect(await runtime.store.cluster.retention()).toMatchObject({ days: 365 });
  });

  it('go on with a stored model that cannot be read, say so, and leave it as it is', async () => {
    const first = await open();
    await first.runtime.store.models.lease('default', first.runtime.instanceId);
    await first.runtime.store.models.save('default', 0, '{"format":9999}', []);
    await close(first.runtime);
    const { runtime, engine, project } = await open();
    expect(runtime.health.report().failing).toContain('loading');
    expect(await visitShop(engine, 'ann_1')).toMatchObject({ order_id: 'order-of-ann_1' });
    await runtime.store.models.release('default', first.runtime.instanceId);
    await expect(project.trainOn([])).rejects.toThrow(/format/);
    expect(await runtime.store.models.newerThan('default', 0)).toEqual({ version: 1, body: '{"format":9999}' });
  });
});
