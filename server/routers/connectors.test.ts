import { expect, it, onTestFinished, vi } from 'vitest';
import { listen, serveOrders, serveShop, startGateway } from '../../tests/gateway/support';
import { createDatabase, describeDatabases, startTestServer, trpcClient } from '../../tests/support';
import { signIn } from '../../tests/support/access';

const projectId = 'default';
const erpAt = (url: string, more = {}) => ({
  name: 'erp',
  kind: 'http' as const,
  url,
  tools: [{ name: 'find', path: '/users/{id}' }],
  ...more,
});

describeDatabases('connectors made in the console', (dialect) => {
  it('reach other instances, refuse a stale edit, and can be removed', async () => {
    const database = await createDatabase(dialect);
    onTestFinished(database.remove);
    const [here, there] = [await startTestServer({ database }), await startTestServer({ database })];
    onTestFinished(async () => void (await Promise.all([here.close(), there.close()])));
    const { connectors } = here.trpc;
    const toolsThere = () =>
      there.runtime
        .project(projectId)
        .engine.tools()
        .map(({ name }) => name);
    const definition = erpAt((await serveOrders()).connector.url);

    await connectors.save.mutate({ projectId, definition });
    expect(await connectors.tryTool.mutate({ projectId, tool: 'find', args: { id: 'ann' } })).toMatchObject({
      failed: false,
      text: '{"order_id":"order-of-ann"}',
    });
    await vi.waitFor(() => expect(toolsThere()).toEqual(['find']), 5000);

    const { version } = await connectors.definition.query({ projectId, name: 'erp' });
    await connectors.save.mutate({ projectId, version, definition: { ...definition, prefix: 'erp_' } });
    await expect(connectors.save.mutate({ projectId, version, definition })).rejects.toThrow(
      'has changed "erp" meanwhile',
    );
    await expect(connectors.save.mutate({ projectId, definition })).rejects.toThrow('already');
    await vi.waitFor(() => expect(toolsThere()).toEqual(['erp_find']), 5000);

    await connectors.remove.mutate({
      projectId,
      name: 'erp',
      version: (await connectors.definition.query({ projectId, name: 'erp' })).version,
    });
    await vi.waitFor(() => expect(toolsThere()).toEqual([]), 5000);
  });
});

it('takes no command, file or permission from a web request', async () => {
  const gateway = await startGateway({ connectors: [(await serveOrders()).connector] });
  const save = (definition: any, from = gateway.trpc, project = projectId) =>
    from.connectors.save.mutate({ projectId: project, definition });
  const erp = erpAt('https://erp.example.com');
  await expect(save({ name: 'x', kind: 'mcp-stdio', command: ['true'] })).rejects.toThrow('kind');
  await expect(save({ name: 'x', kind: 'openapi', url: erp.url, document: 'api.yaml' })).rejects.toThrow('kind');
  await expect(save({ ...erp, settings: { find: { readOnly: true } } })).rejects.toThrow('settings');
  await expect(save({ ...erp, name: 'orders' })).rejects.toThrow('comes from the config file');
  await expect(save({ ...erp, tools: [{ name: 'get_user', path: '/x' }] })).rejects.toThrow(
    'Give one of them a prefix',
  );
  await expect(save(erp, gateway.trpc, 'demo')).rejects.toThrow('takes no connectors');

  const viewer = trpcClient(gateway.url, await signIn(gateway, 'viewer'));
  await expect(save(erp, viewer)).rejects.toMatchObject({ data: { code: 'FORBIDDEN' } });
  await expect(viewer.connectors.tryTool.mutate({ projectId, tool: 'get_user', args: {} })).rejects.toMatchObject({
    data: { code: 'FORBIDDEN' },
  });
});

it('chooses a secret by name, for its origins only, and never shows it', async () => {
  vi.stubEnv('ERP_KEY', 'hunter2-hunter2');
  onTestFinished(() => void vi.unstubAllEnvs());
  const url = await listen(({ headers }, response) => response.end(headers.authorization));
  const { connectors } = (await startGateway({ secrets: { erp: { env: 'ERP_KEY', origins: [url] } } })).trpc;
  const auth = { secret: 'erp' };
  await expect(
    connectors.save.mutate({ projectId, definition: erpAt('https://erp.example.com', { auth }) }),
  ).rejects.toThrow('may go to');
  await expect(
    connectors.save.mutate({ projectId, definition: erpAt(url, { headers: { 'X-Note': 'hunter2-hunter2' } }) }),
  ).rejects.toThrow("secret's value");
  await connectors.save.mutate({ projectId, definition: erpAt(url, { auth }) });
  expect(await connectors.tryTool.mutate({ projectId, tool: 'find', args: { id: 1 } })).toMatchObject({
    text: 'Bearer [secret]',
  });
  expect(JSON.stringify(await connectors.list.query({ projectId }))).not.toContain('hunter2');
});

it('withdraws a permission when the address or the schema changes', async () => {
  const { trpc, runtime } = await startGateway({});
  const shop = await serveShop();
  await trpc.connectors.save.mutate({ projectId, definition: erpAt('https://erp.example.com') });
  await trpc.connectors.save.mutate({ projectId, definition: { name: 'shop', kind: 'mcp', url: shop.url } });
  const standings = async () => {
    const tools = (await trpc.connectors.list.query({ projectId })).connectors.flatMap((connector) => connector.tools);
    return ['find', 'get_order'].map((name) => tools.find((tool) => tool.name === name));
  };
  expect(await standings()).toMatchObject([{ readOnly: false }, { readOnly: false, suggestsReadOnly: true }]);

  for (const { name, identity } of runtime.project(projectId).engine.tools()) {
    await trpc.tools.declareReadOnly.mutate({ projectId, tool: name, identity, value: true });
  }
  expect(await standings()).toMatchObject([{ readOnly: true, allowSpeculative: false }, { readOnly: true }]);

  const { version } = await trpc.connectors.definition.query({ projectId, name: 'erp' });
  await trpc.connectors.save.mutate({ projectId, version, definition: erpAt('https://other.example.com') });
  shop.state.isReshaped = true;
  await trpc.connectors.relist.mutate({ projectId, name: 'shop' });
  expect(await standings()).toMatchObject([
    { readOnly: false, lapsed: true },
    { readOnly: false, lapsed: true },
  ]);
});
