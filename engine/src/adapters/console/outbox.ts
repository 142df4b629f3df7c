import { randomUUID } from 'node:crypto';
import type { EngineEvent } from '../../index';

const BATCH_BYTES = 256 * 1024;

export interface Batch {
  /** Stays the same over retries, so that the console counts the batch once. */
  readonly id: string;
  /** The console's policy when the events were captured: it says which redaction they have had. */
  readonly policyVersion: number | undefined;
  readonly events: string[];
  bytes: number;
  sealed: boolean;
}

/** Events that the console has not acknowledged yet, oldest first. When full it drops the newest. */
export class Outbox {
  dropped = 0;
  #bytes = 0;
  readonly #batches: Batch[] = [];
  readonly #openSpeculations = new Set<string>();

  constructor(private readonly maxBytes: number) {}

  get size(): number {
    return this.#batches.reduce((sum, batch) => sum + batch.events.length, 0);
  }

  add(event: EngineEvent, policyVersion: number | undefined): void {
    if (!this.#admits(event)) {
      this.dropped++;
      return;
    }
    const json = JSON.stringify(event);
    const bytes = Buffer.byteLength(json);
    let batch = this.#batches.at(-1);
    if (!batch || batch.sealed || batch.policyVersion !== policyVersion || batch.bytes + bytes > BATCH_BYTES) {
      batch = { id: randomUUID(), policyVersion, events: [], bytes: 0, sealed: false };
      this.#batches.push(batch);
    }
    batch.events.push(json);
    batch.bytes += bytes;
    this.#bytes += bytes;
  }

  /** The oldest batch. It takes no more events from now on, since the console may store it as it stands. */
  next(): Batch | undefined {
    const [batch] = this.#batches;
    if (batch) batch.sealed = true;
    return batch;
  }

  settle(refused: number): void {
    const batch = this.#batches.shift();
    this.#bytes -= batch?.bytes ?? 0;
    this.dropped += refused;
  }

  /** A speculation's end is kept exactly when its launch was, so that the console's totals still add up. */
  #admits(event: EngineEvent): boolean {
    if (event.type === 'speculation.committed' || event.type === 'speculation.discarded') {
      return this.#openSpeculations.delete(event.speculationId);
    }
    if (this.#bytes >= this.maxBytes) return false;
    if (event.type === 'speculation.launched') this.#openSpeculations.add(event.speculationId);
    return true;
  }
}
