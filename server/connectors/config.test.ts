import { expect, it } from 'vitest';
import { folderWith } from '../../tests/gateway/support';
import { readConfig } from './config';

const read = (text: string) => readConfig(`${folderWith({ 'config.yaml': text })}/config.yaml`);
const erp = (more: string, tool = '') =>
  `{ name: erp, kind: http, url: 'https://erp.example.com', tools: [{ name: t, path: /t, ${tool} }], ${more} }`;

it('takes an empty file as no connectors', async () => {
  for (const text of ['', '# nothing yet\n', 'secrets:\nconnectors:\n'])
    expect((await read(text)).connectors).toEqual([]);
});

it.each([
  [`connectors: [${erp('replicaURL: x')}]`, 'replicaURL'],
  [`connectors: [${erp('')}, ${erp('')}]`, 'two connectors named "erp"'],
  [`connectors: [${erp('settings: { u: { readOnly: true } }')}]`, 'settings for "u", but no such tool'],
  [`connectors: [${erp('settings: { t: { readOnly: true } }', 'method: POST')}]`, 'only a GET'],
  [`connectors: [${erp('headers: { X-Api-Key: abc }')}]`, 'looks like a credential'],
  [`connectors: [${erp('', 'parameters: [{ name: X-HTTP-Method-Override, in: header }]')}]`, 'may not set the header'],
  ['secrets: { erp: { env: ERP_KEY, origins: [https://erp.example.com/api] } }', 'with no path'],
  ['connectors:\n  - name: a\n\tkind: mcp', 'line 3'],
])('names the fault in %j', (text, cause) => expect(read(text)).rejects.toThrow(cause));

it('never quotes a password that was written into the file', async () => {
  for (const text of ['secrets: { erp: { env: sk-hunter2, origins: [] } }', 'secrets: hunter2: [']) {
    expect(await read(text).catch(({ message }) => message)).toMatch(/^(?![^]*hunter2)/);
  }
});
