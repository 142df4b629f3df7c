import type { Tool } from '@forerun/engine';
import { inputSchemaOf, type Connector } from '../connector';
import type { HttpDefinition } from '../definition';
import type { Secrets } from '../secrets';
import type { Operation } from './definition';
import { createDispatcher, credentialsFor, lowerCased, within } from './network';
import { requestOf } from './request';
import { send } from './send';

export function openHttp(definition: HttpDefinition, secrets: Secrets): Connector {
  const { url, replicaUrl, auth, callTimeoutMs } = definition;
  const targetAt = (base: string) => ({ base, credentials: credentialsFor(base, auth, secrets) });
  const [primary, replica] = [targetAt(url), targetAt(replicaUrl ?? url)];
  const fixedHeaders = {
    accept: 'application/json, */*;q=0.8',
    'user-agent': 'forerun',
    ...lowerCased(definition.headers),
  };
  const dispatcher = createDispatcher();

  const toolOf = ({ name, description, ...request }: Operation): Tool => ({
    name,
    description,
    inputSchema: inputSchemaOf(request.parameters),
    binding: JSON.stringify([url, replicaUrl, auth, definition.headers, request]),
    ...(request.method === 'GET' ? { suggestsReadOnly: true } : { readOnly: false }),
    contentOf: secrets.hideIn,
    async handler(args, { signal, speculative, headers }) {
      const { base, credentials } = speculative ? replica : primary;
      const outgoing = requestOf(base, { name, description, ...request }, args);
      outgoing.headers = { ...outgoing.headers, ...fixedHeaders, ...lowerCased(headers) };
      return within(callTimeoutMs, signal, (bounded) =>
        send(outgoing, { dispatcher, signal: bounded, speculative, credentials, hide: secrets.hide }),
      );
    },
  });

  const tools = definition.tools.map(toolOf);
  return { listTools: async () => tools, close: (now) => (now ? dispatcher.destroy() : dispatcher.close()) };
}
