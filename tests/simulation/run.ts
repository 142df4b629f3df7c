// `npm run simulate -- [--from SEED] [--seeds COUNT] [--engine FILE] [--events]`
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { simulate } from './scenario';

const { values } = parseArgs({
  options: {
    from: { type: 'string', default: '1' },
    seeds: { type: 'string', default: '3000' },
    engine: { type: 'string', default: resolve(import.meta.dirname, '../../engine/src/index.ts') },
    events: { type: 'boolean' },
  },
});
const engine = await import(pathToFileURL(values.engine).href);
const [first, count] = [Number(values.from), Number(values.seeds)];
let seed = first;

function fail(broken: string[]): never {
  console.log(`Seed ${seed} broke a promise:\n  ${broken.join('\n  ')}`);
  console.log(`Replay it with: npm run simulate -- --from ${seed} --seeds 1 --events`);
  process.exit(1);
}
process.on('unhandledRejection', (reason) => fail([`Fails open: an unhandled rejection: ${reason}`]));
process.on('uncaughtException', (error) => fail([`Fails open: an uncaught exception: ${error}`]));

for (; seed < first + count; seed++) {
  const { broken, events } = await simulate(engine, seed);
  if (values.events)
    for (const { sessionKey, explanation, miss, ...event } of events) console.log(JSON.stringify(event));
  if (broken.length) fail(broken);
  if ((seed - first + 1) % 50_000 === 0) console.log(`${seed - first + 1} seeds so far`);
}
console.log(`Seeds ${first} to ${seed - 1} kept every promise.`);
