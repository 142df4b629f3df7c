import { Mutex, withTimeout } from 'async-mutex';
import { ServerError } from '../errors';
import type { Runtime } from '../runtime';
import { startThread } from '../threads';
import type { Rules, TrialThread } from './worker';

const MAX_MS = 30_000;
const MAX_HEAP_MB = 512;

const turn = withTimeout(
  new Mutex(),
  MAX_MS,
  new ServerError('TOO_MANY_REQUESTS', 'Other trials are running. Try again.'),
);

export interface TrialRequest {
  projectId: string;
  sessionKey: string;
  draft: Rules;
  /** The learned model may have met this very session. Without it, the rules are judged alone. */
  withModel: boolean;
}

/** Replays a past session under the saved rules and under a draft. It calls no tool and stores nothing. */
export const tryRules = ({ store }: Runtime, { projectId, sessionKey, draft, withModel }: TrialRequest) =>
  turn.runExclusive(async () => {
    const events = await store.events.whole(projectId, sessionKey);
    const calls = events.filter((event) => event.type === 'call.started');
    if (!calls.some((call) => call.args !== undefined)) {
      const why = calls.length ? 'was recorded with payload capture off' : 'made no tool call';
      throw new ServerError('BAD_REQUEST', `This session ${why}, so there is nothing to try rules on. Choose another.`);
    }
    const [{ policy }, tools, model] = await Promise.all([
      store.policy.get(projectId),
      store.tools.list(projectId),
      withModel ? store.models.newerThan(projectId, 0) : undefined,
    ]);
    const thread = startThread<TrialThread>('trial', { maxOldGenerationSizeMb: MAX_HEAP_MB });
    const deadline = AbortSignal.timeout(MAX_MS);
    deadline.addEventListener('abort', () => void thread.stop());
    try {
      return await thread.api.run({ events, tools, policy, model: model?.body ?? undefined, draft });
    } catch (error) {
      if (!deadline.aborted) throw error;
      throw new ServerError(
        'BAD_REQUEST',
        `The trial took over ${MAX_MS / 1000} s. Try a shorter session, or simpler paths.`,
      );
    } finally {
      await thread.stop();
    }
  });
