import type { Engine, Policy } from '../../index';
import { declaredTools, mergePolicies } from './merge';
import type { Orders } from './protocol';

/** Keeps an engine under its own policy with the console's laid over it. */
export class Steering {
  #own: Policy;
  #applied: Policy;
  #orders: Orders | undefined;
  /** Nothing runs early until the console has had one chance to say "stopped", nor while its policy cannot be used. */
  #held: 'waiting' | 'unusable' | undefined = 'waiting';

  constructor(private readonly engine: Engine) {
    this.#own = this.#applied = engine.policy;
    this.#apply(undefined);
  }

  get policyVersion(): number | undefined {
    return this.engine.policy === this.#applied && !this.#held ? this.#orders?.policyVersion : undefined;
  }

  tools() {
    return declaredTools(this.engine.tools(), this.#own);
  }

  follow(orders: Orders): void {
    const before = this.#orders;
    if (orders.revision === before?.revision && !this.#held) return;
    this.#held = undefined;
    this.#apply(orders);
    for (const [tool, count] of Object.entries(orders.breakerResets)) {
      if (before && before.breakerResets[tool] !== count) this.engine.resetBreaker(tool);
    }
  }

  stopWaiting(): void {
    if (this.#held !== 'waiting') return;
    this.#held = undefined;
    this.#apply(this.#orders);
  }

  /** The host's `setPolicy` replaces its own policy, and must not undo the console's. */
  reassert(): void {
    if (this.engine.policy !== this.#applied) this.#apply(this.#orders);
  }

  #apply(orders: Orders | undefined): void {
    if (this.engine.policy !== this.#applied) this.#own = this.engine.policy;
    const own = this.#held ? { ...this.#own, stopped: true } : this.#own;
    try {
      this.engine.setPolicy(orders ? mergePolicies(own, orders.policy) : own);
      this.#orders = orders;
    } catch (error) {
      // A newer console's setting, or too many rules in all. Whatever else it says may be a refusal.
      this.#held = 'unusable';
      this.engine.setPolicy({ ...this.engine.policy, stopped: true });
      throw error;
    } finally {
      this.#applied = this.engine.policy;
    }
  }
}
