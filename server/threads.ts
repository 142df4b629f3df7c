import { once } from 'node:events';
import { parentPort, Worker, type ResourceLimits } from 'node:worker_threads';
import { expose, transferHandlers, wrap, type Endpoint } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { ServerError } from './errors';
import { runsFromSource } from './paths';

// Left to itself, comlink drops an error's code.
const thrown = transferHandlers.get('throw')!;
transferHandlers.set('throw', {
  ...thrown,
  serialize(marked) {
    const { value } = marked as { value: unknown };
    if (!(value instanceof Error)) return thrown.serialize(marked);
    const { name, message, stack, code } = value as Error & { code?: string };
    return [{ isError: true, value: { name, message, stack, code } }, []];
  },
});

const endpointOf = nodeEndpoint as unknown as (port: unknown) => Endpoint;

type Method = (...args: unknown[]) => unknown;
type Call = (path: string[], args: unknown[]) => Promise<unknown>;
interface Exposed {
  call: Call;
}

/** An object on which `a.b(x)` is `call(['a', 'b'], [x])`. */
export function proxyOf<Api>(call: Call, path: string[] = []): Api {
  return new Proxy(() => {}, {
    get: (_, key): unknown =>
      typeof key === 'symbol' || key === 'then' ? undefined : proxyOf<unknown>(call, [...path, key]),
    apply: (_, __, args: unknown[]) => call(path, args),
  }) as Api;
}

/** Serves `api`, an object of async methods or of such objects, to the thread that started this one. */
export function serveThread(api: object) {
  const exposed: Exposed = {
    async call(path, args) {
      const at = (keys: string[]) => keys.reduce<unknown>((part, key) => (part as Record<string, unknown>)[key], api);
      return (at(path) as Method).apply(at(path.slice(0, -1)), args);
    },
  };
  expose(exposed, endpointOf(parentPort));
}

/** Node would give each thread up to 96 MB for new objects, and a busy thread grows into all of it. */
const YOUNG_GENERATION_MB = 24;

function spawn(name: string, limits?: ResourceLimits) {
  const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB, ...limits };
  if (!runsFromSource) return new Worker(new URL(`${name}-worker.js`, import.meta.url), { resourceLimits });
  const source = JSON.stringify(new URL(`${name}/worker.ts`, import.meta.url));
  const code = `import('tsx/esm/api').then(({ register }) => (register(), import(${source})))`;
  return new Worker(code, { eval: true, execArgv: [], resourceLimits });
}

export interface Thread<Api> {
  api: Api;
  call: Call;
  /** Resolves when the thread is gone, with its error if it had one. Calls under way are rejected. */
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

/** Starts server/NAME/worker.ts, which calls `serveThread`. */
export function startThread<Api>(name: string, resourceLimits?: ResourceLimits): Thread<Api> {
  const worker = spawn(name, resourceLimits);
  const remote = wrap<Exposed>(endpointOf(worker));
  const waiting = new Set<(error: Error) => void>();
  let gone: Error | undefined;
  const exited = once(worker, 'exit')
    .then(
      () => undefined,
      (error: Error) => error,
    )
    .then((cause) => {
      gone = new ServerError('SERVICE_UNAVAILABLE', `The ${name} thread has stopped. ${cause?.message ?? ''}`.trim());
      for (const reject of waiting) reject(gone);
      return cause;
    });

  const call = (path: string[], args: unknown[]) =>
    new Promise((resolve, reject) => {
      if (gone) return reject(gone);
      waiting.add(reject);
      void remote
        .call(path, args)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });

  return { api: proxyOf<Api>(call), call, exited, stop: async () => void (await worker.terminate()) };
}
