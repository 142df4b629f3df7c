import type { Tool } from '@forerun/engine';
import { badArguments, inputSchemaOf, UpstreamError, valuesOf, type Connector } from '../connector';
import type { SqlDefinition } from '../definition';
import { within } from '../http/network';
import type { Secrets } from '../secrets';
import { Database } from './database';
import type { Statement } from './definition';

export function openSql(definition: SqlDefinition, secrets: Secrets): Connector {
  const { url, replicaUrl, secret, maxRows, callTimeoutMs: timeoutMs } = definition;
  const databaseAt = (address: string, name: string) =>
    new Database(address, secret ? secrets.valueFor(secret, address) : '', name);
  // Two pools, so that a real call never waits for a connection that a guess holds.
  const forGuesses = databaseAt(replicaUrl ?? url, 'forerun-speculative');
  const forRealCalls = databaseAt(url, 'forerun');

  const toolOf = ({ name, description, statement, parameters }: Statement): Tool => ({
    name,
    description,
    inputSchema: inputSchemaOf(parameters),
    binding: JSON.stringify([url, replicaUrl, secret, statement, parameters.map((parameter) => parameter.name)]),
    suggestsReadOnly: true,
    contentOf: secrets.hideIn,
    async handler(args, { signal, speculative }) {
      const values = valuesOf(parameters, args);
      if (speculative && forGuesses.isFull)
        throw new UpstreamError('No connection is free for a guess.', { status: 503 });
      const database = speculative ? forGuesses : forRealCalls;
      const query = { text: statement, values, maxRows: maxRows + 1, timeoutMs };
      const { rows, fields } = await within(timeoutMs, signal, (bounded) => database.read(query, bounded));
      if (rows.length > maxRows)
        throw badArguments(`The query matched more than ${maxRows} rows. Narrow it, or raise maxRows.`);
      const twice = fields.find((field, index) => fields.findIndex((other) => other.name === field.name) !== index);
      if (twice) throw new UpstreamError(`Two columns are named "${twice.name}". Rename one with AS.`);
      return rows as unknown[];
    },
  });

  const tools = definition.tools.map(toolOf);
  return {
    listTools: async () => tools,
    async close(now) {
      const closing = Promise.allSettled([forGuesses.close(), forRealCalls.close()]);
      if (!now) await closing;
    },
  };
}
