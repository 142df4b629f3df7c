import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@modelcontextprotocol/client';
import { UpstreamError } from '../connector';

const IDLE_MS = 30 * 60_000;

interface Held {
  client: Promise<Client>;
  calls: number;
  idle: NodeJS.Timeout;
}

/** One connection an owner, since a server may remember what its client did. */
export class Clients {
  readonly #held = new Map<string, Held>();

  constructor(
    private readonly connect: (owner: string) => Promise<Client>,
    private readonly max: number,
  ) {}

  /** `mayEvict` lets the call close the longest unused connection, if there is no room for another. */
  async use<Result>(owner: string, mayEvict: boolean, work: (client: Client) => Promise<Result>): Promise<Result> {
    const held = this.#held.get(owner) ?? this.#open(owner, mayEvict);
    this.#held.delete(owner);
    this.#held.set(owner, held);
    held.calls++;
    try {
      return await work(await held.client);
    } finally {
      held.calls--;
      held.idle.refresh();
    }
  }

  #open(owner: string, mayEvict: boolean): Held {
    if (this.#held.size >= this.max) {
      const unused = mayEvict ? this.#held.entries().find(([other, { calls }]) => other !== '' && !calls) : undefined;
      if (!unused)
        throw new UpstreamError(`All ${this.max} connections to this MCP server are in use.`, { status: 503 });
      void this.drop(unused[0]);
    }
    const idle = setTimeout(() => isCurrent() && !held.calls && void this.drop(owner), IDLE_MS).unref();
    const held: Held = { client: this.connect(owner), calls: 0, idle };
    const isCurrent = () => this.#held.get(owner) === held;
    const forget = () => void (isCurrent() && this.drop(owner));
    held.client.then((client) => (client.onclose = forget), forget);
    return held;
  }

  /** The next call connects anew. Calls under way go on unless `now`. */
  async drop(owner: string, now = false) {
    const held = this.#held.get(owner);
    if (!held) return;
    this.#held.delete(owner);
    clearTimeout(held.idle);
    while (held.calls && !now) await sleep(50);
    await held.client.then((client) => client.close()).catch(() => {});
  }

  async close(now: boolean) {
    await Promise.all([...this.#held.keys()].map((owner) => this.drop(owner, now)));
  }
}
