import { setTimeout as delay } from 'node:timers/promises';
import type { Engine } from '../../index';
import { Outbox } from './outbox';
import { createPost } from './post';
import type { Orders } from './protocol';
import { createReporter } from './reporter';
import { Steering } from './steering';

const REPORT_EVERY_MS = 100;
const RETRY_MS = 500;
const FIRST_ANSWER_MS = 2000;
const LONG_POLL_MS = 30_000;
const LAST_DELIVERY_MS = 1000;

export interface LinkSettings {
  url: URL;
  apiKey: string;
  name: string;
  maxBufferedBytes: number;
  onError: (error: Error) => void;
}

export interface ConsoleLink {
  /** Resolves after the first attempt to fetch the policy, whatever came of it. Until then nothing runs early. */
  readonly ready: Promise<void>;
  status(): { connected: boolean; policyVersion: number | undefined; buffered: number; dropped: number };
  /** Delivers what is buffered. True if the console has stored all of it within the time. */
  flush(timeoutMs?: number): Promise<boolean>;
  /** Flushes and unlinks. The engine keeps the last policy. */
  close(): Promise<void>;
}

export function openLink(engine: Engine, settings: LinkSettings): ConsoleLink {
  const closing = new AbortController();
  const post = createPost(settings.url, settings.apiKey, closing.signal);
  const steering = new Steering(engine);
  const outbox = new Outbox(settings.maxBufferedBytes);
  const reporter = createReporter({ ...settings, engine, steering, outbox, post });
  const failing = new Set<() => Promise<void>>();
  let revision: string | undefined;
  let owesDelivery = true;

  const pause = (ms: number) => delay(ms, undefined, { ref: false });

  /** Says whether `step` worked, and reports the first failure of each outage. */
  async function attempt(step: () => Promise<void>): Promise<boolean> {
    try {
      await step();
      failing.delete(step);
    } catch (error) {
      if (!failing.size && !closing.signal.aborted) settings.onError(error as Error);
      failing.add(step);
      reporter.forget();
    }
    return !failing.has(step);
  }

  async function repeat(step: () => Promise<void>, everyMs: number) {
    while (!closing.signal.aborted) await pause((await attempt(step)) ? everyMs : RETRY_MS * (0.5 + Math.random() / 2));
  }

  async function takeOrders() {
    try {
      const answer = await post('orders', JSON.stringify({ revision }), revision ? LONG_POLL_MS : FIRST_ANSWER_MS);
      const orders = JSON.parse(answer) as Orders;
      steering.follow(orders);
      revision = orders.revision;
    } catch (error) {
      revision = undefined;
      steering.stopWaiting();
      throw error;
    }
  }

  async function report() {
    steering.reassert();
    // In an outage only `takeOrders` knocks: two overlapping attempts to connect could hold the process for good.
    if (revision) await reporter.report();
  }

  async function flush(timeoutMs = 5000) {
    owesDelivery = false;
    const delivery = engine.flush().then(() => reporter.report(true));
    // This timer is referenced: the sockets are not, and the process would exit under them.
    const late = Promise.withResolvers<boolean>();
    const timer = setTimeout(late.resolve, timeoutMs, false);
    return Promise.race([delivery.then(() => true), late.promise])
      .catch(() => false)
      .finally(() => clearTimeout(timer));
  }

  const deliverBeforeExit = () => void (owesDelivery && flush(LAST_DELIVERY_MS));
  process.on('beforeExit', deliverBeforeExit);
  const unsubscribe = engine.subscribe((event) => {
    owesDelivery = true;
    outbox.add(event, steering.policyVersion);
  });

  // Whoever awaits `ready` must not see the process exit instead.
  const awake = setTimeout(() => undefined, FIRST_ANSWER_MS + 100);
  const ready = attempt(takeOrders).then(() => {
    clearTimeout(awake);
    void repeat(takeOrders, 0);
    void repeat(report, REPORT_EVERY_MS);
  });

  return {
    ready,
    flush,
    status: () => ({
      connected: revision !== undefined && !failing.size,
      policyVersion: steering.policyVersion,
      buffered: outbox.size,
      dropped: outbox.dropped,
    }),
    async close() {
      await flush();
      unsubscribe();
      process.off('beforeExit', deliverBeforeExit);
      closing.abort();
    },
  };
}
