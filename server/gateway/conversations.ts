import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Runtime } from '../runtime';
import type { Caller } from './caller';
import { Conversation } from './conversation';

export const MAX_SESSIONS = 10_000;
/** Stands for all of a principal's calls that named no session. */
const NO_SESSION = 'no-session-id';
const ISSUED = /^fr-([\da-f]{8})-/;

/** This instance's sessions. Past the limit the longest unused one ends, and its next call is simply a miss. */
export class Conversations {
  readonly #held = new LRUCache<string, Conversation>({
    max: MAX_SESSIONS,
    dispose: (conversation) => void conversation.end(),
  });
  readonly #sessionless = new Map<string, { calls: number; lastAt: number; agent: string }>();
  readonly #home: string;

  constructor(private readonly runtime: Runtime) {
    this.#home = runtime.instanceId.slice(0, 8);
  }

  /** An id that says which instance holds the session. */
  issueId() {
    return `fr-${this.#home}-${randomUUID()}`;
  }

  /** Only the instance that holds a session hears all that its user says, so only that one may guess for it. */
  isElsewhere(id: string) {
    return this.runtime.settings.databaseUrl !== undefined && (ISSUED.exec(id)?.[1] ?? this.#home) !== this.#home;
  }

  /** An id of the client's own choosing has no home, so any instance may be guessing for it. */
  isOnlyHere(id: string) {
    return this.runtime.settings.databaseUrl === undefined || ISSUED.exec(id)?.[1] === this.#home;
  }

  of(caller: Caller, id = NO_SESSION): Conversation {
    const { projectId, principal, agent } = caller;
    if (id === NO_SESSION)
      this.#sessionless.set(projectId, {
        calls: (this.sessionless(projectId)?.calls ?? 0) + 1,
        lastAt: Date.now(),
        agent,
      });
    const key = JSON.stringify([principal, id]);
    let conversation = this.#held.get(key);
    if (!conversation) {
      const plain = (id === NO_SESSION || this.isElsewhere(id)) && { mayRunEarly: () => false, learn: false };
      conversation = new Conversation(this.runtime.project(projectId).engine, { id, principal, agent, ...plain });
      this.#held.set(key, conversation);
    }
    return conversation;
  }

  end({ principal }: Caller, id: string) {
    this.#held.delete(JSON.stringify([principal, id]));
  }

  /** The calls that passed through unspeculated since this instance started, for want of a session. */
  sessionless(projectId: string) {
    return this.#sessionless.get(projectId);
  }
}
