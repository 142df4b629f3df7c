import { randomUUID } from 'node:crypto';
import type { Engine } from '../../index';
import type { Outbox } from './outbox';
import { ConsoleRefusal, type Post } from './post';
import type { Presence, Receipt } from './protocol';
import type { Steering } from './steering';

const LOOK_EVERY_MS = 500;
const HEARTBEAT_MS = 10_000;

interface Parts {
  name: string;
  engine: Engine;
  steering: Steering;
  outbox: Outbox;
  post: Post;
  onError: (error: Error) => void;
}

/** Sending the same thing again would get the same answer. */
const isFinal = (error: unknown): error is ConsoleRefusal =>
  error instanceof ConsoleRefusal && (error.status === 400 || error.status === 413);

/** Tells the console of the engine's tools, breakers and events. */
export function createReporter({ name, engine, steering, outbox, post, onError }: Parts) {
  const id = randomUUID();
  let told: { tools: string; state: string; at: number } | undefined;
  let lookedAt = -Infinity;
  let queue: Promise<unknown> = Promise.resolve();

  /** Resolves to how many of the request's `events` the console will never take. */
  async function send(path: string, json: string, events = 0): Promise<number> {
    try {
      const { refused = 0, reason } = JSON.parse(await post(path, json)) as Receipt;
      if (refused) onError(new Error(`The console refused ${refused} events: ${reason}`));
      return refused;
    } catch (error) {
      if (!isFinal(error)) throw error;
      onError(error);
      return events;
    }
  }

  async function announce() {
    const at = (lookedAt = performance.now());
    const tools = steering.tools();
    const health = engine.health();
    const { policyVersion } = steering;
    const state = JSON.stringify([policyVersion, outbox.dropped, health.map((tool) => tool.state)]);
    const now = { tools: JSON.stringify(tools), state, at };
    const toolsKnown = now.tools === told?.tools;
    if (told && toolsKnown && state === told.state && at - told.at < HEARTBEAT_MS) return;
    const presence: Presence = { id, name, policyVersion, dropped: outbox.dropped, health };
    await send('presence', JSON.stringify(toolsKnown ? presence : { ...presence, tools }));
    told = now;
  }

  async function report(thorough: boolean) {
    if (thorough || performance.now() - lookedAt > LOOK_EVERY_MS) await announce();
    // Only what is waiting now: under steady traffic the outbox is never empty.
    for (let left = outbox.size, batch; left > 0 && (batch = outbox.next()); left -= batch.events.length) {
      const head = JSON.stringify({ batchId: batch.id, policyVersion: batch.policyVersion }).slice(0, -1);
      outbox.settle(await send('events', `${head},"events":[${batch.events.join()}]}`, batch.events.length));
    }
  }

  return {
    /** One at a time, so that batches arrive in order. `thorough` looks at the tools however recently it last did. */
    report(thorough = false): Promise<void> {
      const turn = queue.then(() => report(thorough));
      queue = turn.catch(() => undefined);
      return turn;
    },
    /** The console that comes back may have another database. */
    forget() {
      told = undefined;
    },
  };
}
