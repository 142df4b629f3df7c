import { EventEmitter } from 'node:events';
import { log } from '../log';
import type { Store } from '../store';
import type { Health } from './health';
import { repeat } from './repeat';

const POLL_MS = 250;
const BEAT_MS = 2000;
const STEADY_MS = 5000;
/** A database that neither answers nor fails is as good as lost. */
const SILENCE_MS = 3000;

export type NoticeListener = (projectId: string, body: unknown) => void;

export interface ClusterOptions {
  instanceId: string;
  store: Store;
  health: Health;
  /** Notices may have been missed: read again whatever they would have announced. */
  resync(): Promise<void>;
  onConnection(connected: boolean): void;
  /** SQLite is never out of reach, though it may be busy for long. */
  remote: boolean;
}

/** This process among the others on its database. Notices go through a table, so a lost connection loses none. */
export async function joinCluster(options: ClusterOptions) {
  const { instanceId, store, health } = options;
  const listeners = new EventEmitter().setMaxListeners(0);
  let [steadySince, beatAt] = [0, 0];
  const beat = () =>
    health.watch('writing', async () => {
      // After an outage, or the machine's sleep, every instance looks dead until it has had time to speak.
      if (Date.now() - beatAt > STEADY_MS) steadySince = Date.now();
      await store.cluster.beat(instanceId, Date.now() - steadySince > STEADY_MS);
      beatAt = Date.now();
    });
  let newest = await store.cluster.newestNotice();
  let connected = true;
  await beat();

  function lose(error: unknown) {
    health.fail('database', error);
    if (connected) options.onConnection((connected = false));
  }

  function deliver(topic: string, projectId: string, body: unknown) {
    try {
      listeners.emit(topic, projectId, body);
    } catch (error) {
      log.error(error, `A listener for "${topic}" failed.`);
    }
  }

  async function poll() {
    const silence = options.remote ? setTimeout(lose, SILENCE_MS, 'The database is not answering.').unref() : undefined;
    try {
      const news = await store.cluster.poll(instanceId, newest).finally(() => clearTimeout(silence));
      if (news.missedSome || !connected) {
        await options.resync();
        deliver('resync', '', undefined);
      }
      newest = news.newest;
      for (const { topic, projectId, body } of news.notices) deliver(topic, projectId, JSON.parse(body));
      health.recover('database');
      if (!connected) options.onConnection((connected = true));
    } catch (error) {
      lose(error);
    }
  }

  const loops = [repeat(POLL_MS, poll), repeat(BEAT_MS, beat)];

  return {
    /** Tells the OTHER instances, within a second. The body is any JSON value. */
    broadcast: (topic: string, projectId: string, body: unknown = null) =>
      store.cluster.send({ sender: instanceId, topic, projectId, body: JSON.stringify(body) }),

    /** Hears other instances' broadcasts. The topic `resync` says that some may have been missed. */
    on: (topic: string, listener: NoticeListener) => {
      listeners.on(topic, listener);
      return () => void listeners.off(topic, listener);
    },

    stop() {
      for (const stop of loops) stop();
    },
  };
}
