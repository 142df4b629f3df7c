import type { Store } from '../store';
import type { ApiKey } from '../store/access/keys';
import { digestOf } from './tokens';

const RECHECK_MS = 500;
const MARK_USED_MS = 60_000;

/**
 * The keys that have been presented to this process, so that checking one costs a hash and a look-up. They are checked
 * against the store in the background, which is how a key revoked elsewhere stops working here. While the store is
 * down, known keys go on working: an outage must not fail real calls.
 */
export class Keyring {
  readonly #known = new Map<string, ApiKey>();
  readonly #markedAt = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly store: Pick<Store['access'], 'validKeys' | 'markKeysUsed'>) {}

  async find(secret: string): Promise<ApiKey | undefined> {
    const digest = digestOf(secret);
    const key = this.#known.get(digest) ?? (await this.#fetch(digest));
    if (key && Date.now() - (this.#markedAt.get(key.id) ?? 0) > MARK_USED_MS) {
      this.#markedAt.set(key.id, Date.now());
      this.store.markKeysUsed([key.id]).catch(() => undefined);
    }
    return key;
  }

  async recheck(): Promise<void> {
    const digests = [...this.#known.keys()];
    const valid = await this.store.validKeys(digests);
    for (const digest of digests) if (!valid.has(digest)) this.#known.delete(digest);
  }

  async #fetch(digest: string) {
    const key = (await this.store.validKeys([digest])).get(digest);
    if (key) {
      this.#known.set(digest, key);
      if (!this.#timer) this.#timer = this.#recheckSoon();
    }
    return key;
  }

  #recheckSoon(): NodeJS.Timeout {
    const again = () => (this.#timer = this.#known.size ? this.#recheckSoon() : undefined);
    return setTimeout(() => void this.recheck().then(again, again), RECHECK_MS).unref();
  }
}
