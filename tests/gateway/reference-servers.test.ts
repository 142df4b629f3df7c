import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageRoot } from '../../server/paths';
import { createDatabase } from '../support';
import { SOURCE_CLI } from '../support/process';
import { folderWith, overHttp, startGateway } from './support';

const scriptOf = (name: string) => join(packageRoot, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
const outcome = (call: Promise<unknown>) => call.catch(({ code, message }) => ({ code, message }));

interface Reference {
  command: string[];
  env?: Record<string, string>;
  reads: string[];
  /** Everything that a client sees in one visit. */
  visit(call: (name: string, args?: object, options?: object) => Promise<unknown>, client: Client): Promise<unknown[]>;
}

const REFERENCES: Record<string, (folder: string) => Reference> = {
  filesystem: (folder) => ({
    command: [process.execPath, scriptOf('filesystem'), folder],
    reads: ['read_text_file', 'list_directory'],
    async visit(call) {
      const path = join(folder, '订单.txt');
      return [
        await call('write_file', { path, content: 'x'.repeat(2 ** 20) }),
        await call('read_text_file', { path }),
        await call('write_file', { path, content: '第二版' }),
        await call('read_text_file', { path }),
        await call('list_directory', { path: folder }),
        await call('read_text_file', { path: join(folder, 'missing') }),
      ];
    },
  }),
  memory: (folder) => ({
    command: [process.execPath, scriptOf('memory')],
    env: { MEMORY_FILE_PATH: join(folder, 'memory.jsonl') },
    reads: ['read_graph', 'open_nodes'],
    async visit(call) {
      writeFileSync(join(folder, 'memory.jsonl'), '');
      return [
        await call('read_graph'),
        await call('create_entities', { entities: [{ name: 'Ann', entityType: 'person', observations: [] }] }),
        await call('open_nodes', { names: ['Ann'] }),
        await call('open_nodes', { names: 'not a list' }),
      ];
    },
  }),
  everything: () => ({
    command: [process.execPath, scriptOf('everything'), 'stdio'],
    reads: ['echo', 'get-sum'],
    async visit(call, client) {
      const progress = new Set<number>();
      const { resources } = await client.listResources();
      const argument = { name: 'department', value: 'E' };
      return [
        await call('get-sum', { a: 1, b: 2 }),
        await call('get-tiny-image'),
        await call('get-structured-content', { location: 'Chicago' }),
        await call(
          'trigger-long-running-operation',
          { duration: 0.2, steps: 2 },
          { onprogress: (step) => progress.add(step.progress) },
        ),
        progress.has(1),
        await call('trigger-elicitation-request'),
        await call('trigger-sampling-request', { prompt: 'Hi' }),
        await call('get-roots-list'),
        await call('no-such-tool'),
        resources,
        await client.readResource({ uri: resources[0].uri }),
        await client.listResourceTemplates(),
        await client.listPrompts(),
        await client.getPrompt({ name: 'simple-prompt' }),
        await client.complete({ ref: { type: 'ref/prompt', name: 'completable-prompt' }, argument }),
        await client.ping(),
      ];
    },
  }),
};

async function seenThrough(transport: Transport, { visit }: Reference, folder: string) {
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: { elicitation: {}, sampling: {}, roots: {} }, versionNegotiation: { mode: 'auto' } },
  );
  client.setRequestHandler('elicitation/create', () => ({ action: 'decline' }));
  client.setRequestHandler('sampling/createMessage', () => ({
    role: 'assistant',
    model: 'none',
    content: { type: 'text', text: 'Hello' },
  }));
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: `file://${folder}` }] }));
  await client.connect(transport);
  try {
    const seen = await visit(
      (name, args = {}, options) => outcome(client.callTool({ name, arguments: { ...args } }, options)),
      client,
    );
    return [
      client.getServerVersion(),
      client.getServerCapabilities(),
      client.getInstructions(),
      await client.listTools(),
      ...seen,
    ];
  } finally {
    await client.close();
  }
}

const overStdio = ([command, ...args]: string[], env?: Record<string, string>) =>
  new StdioClientTransport({ command, args, env, stderr: 'ignore' });

describe.each(Object.entries(REFERENCES))('the %s server', (_, referenceIn) => {
  it('looks the same directly, through forerun mcp, and through /mcp', async () => {
    const folder = folderWith({});
    const reference = referenceIn(folder);
    const { command, env, reads } = reference;
    const direct = await seenThrough(overStdio(command, env), reference, folder);

    const database = await createDatabase();
    onTestFinished(database.remove);
    const gateway = [...SOURCE_CLI, 'mcp', '--speculate', reads.join(), '--', ...command];
    expect(await seenThrough(overStdio(gateway, { ...env, ...database.env }), reference, folder)).toEqual(direct);

    const { url, headers } = await startGateway({
      connectors: [{ name: 'reference', kind: 'mcp-stdio', command, env }],
    });
    expect(await seenThrough(overHttp(`${url}/mcp`, headers), reference, folder)).toEqual(direct);
  });
});
