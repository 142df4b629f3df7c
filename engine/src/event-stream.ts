import type { Background } from './background';
import type { EngineEvent, Listener } from './events';
import { withoutPayloads } from './payloads';

export class EventStream {
  readonly #listeners = new Set<Listener>();

  constructor(
    private readonly background: Background,
    private readonly capturesPayloads: () => boolean,
  ) {}

  get heard(): boolean {
    return this.#listeners.size > 0;
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** `describe` runs later, and only if someone listens. */
  emit(describe: () => EngineEvent): void {
    if (!this.heard) return;
    this.background.record(() => {
      const event = this.capturesPayloads() ? describe() : withoutPayloads(describe());
      for (const listener of this.#listeners) deliver(listener, event);
    });
  }
}

/** A listener's failure is its own: reporting it as an event would only feed it another. */
function deliver(listener: (event: EngineEvent) => unknown, event: EngineEvent): void {
  try {
    const returned = listener(event);
    if (returned instanceof Promise) returned.catch(() => undefined);
  } catch {
    // See above.
  }
}
