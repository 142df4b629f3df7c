import type { Engine, PolicyInput } from '@forerun/engine';
import { Mutex } from 'async-mutex';
import type { Store } from '../store';

/** Keeps an engine under its project's stored policy. A stop holds even if it cannot be stored, as on a full disk. */
export class ProjectPolicy {
  private readonly turn = new Mutex();
  private appliedJson?: string;
  private unsavedStop?: { actor: string };

  constructor(
    private readonly projectId: string,
    private readonly engine: Engine,
    private readonly store: Store['policy'],
  ) {}

  /** The stored policy, with an unsaved stop laid over it. */
  async read() {
    const { version, policy } = await this.store.get(this.projectId);
    return { version, policy: this.unsavedStop ? { ...policy, stopped: true } : policy };
  }

  load() {
    return this.turn.runExclusive(async () => this.apply((await this.read()).policy));
  }

  /** In force at once. It rejects if the stop could not be stored, which `saveStop` then tries again. */
  stop(actor: string) {
    this.unsavedStop = { actor };
    this.apply({ ...this.engine.policy, stopped: true });
    return this.saveStop();
  }

  saveStop() {
    return this.turn.runExclusive(async () => {
      const stop = this.unsavedStop;
      if (stop) await this.save(stop, true, stop);
    });
  }

  resume(actor: string) {
    const stop = this.unsavedStop;
    return this.turn.runExclusive(() => this.save({ actor }, false, stop));
  }

  /** Settles the stop that was `seen`, and not one pressed since. */
  private async save(author: { actor: string }, stopped: boolean, seen: object | undefined) {
    await this.store.setStopped(this.projectId, author, stopped);
    if (this.unsavedStop === seen) this.unsavedStop = undefined;
  }

  private apply(policy: PolicyInput) {
    const json = JSON.stringify(policy);
    if (json !== this.appliedJson) this.engine.setPolicy(policy);
    this.appliedJson = json;
  }
}
