import { randomUUID } from 'node:crypto';
import type { EngineEvent } from '@forerun/engine';

const GATHER_MS = 25;
const RETRY_MS = 1000;
const BATCH_EVENTS = 10_000;
const BATCH_CHARS = 2 ** 22;
const MAX_QUEUED_CHARS = 2 ** 25;
const MAX_CUT_SESSIONS = 100_000;

interface Batch {
  id: string;
  lines: string[];
  chars: number;
  /** Once sent it must not change, since a retry under the same id counts once. */
  sealed: boolean;
}

/** A bounded queue between an engine and the store. It retries for as long as the store is away. */
export class Recorder {
  private readonly batches: Batch[] = [];
  /** Sessions that lost an event. They lose the rest too, so that no commit is stored without its launch. */
  private readonly cut = new Set<string>();
  private chars = 0;
  private timer?: NodeJS.Timeout;
  private sending?: Promise<boolean>;
  private closed = false;

  constructor(
    /** Stores a JSON array of events, and says whether it could. */
    private readonly send: (json: string, batchId: string) => Promise<boolean>,
    private readonly onDropped: () => void,
    private readonly maxChars = MAX_QUEUED_CHARS,
  ) {}

  add(event: EngineEvent) {
    if (!this.admits(event)) return this.onDropped();
    const line = JSON.stringify(event);
    let batch = this.batches.at(-1);
    if (!batch || batch.sealed || batch.lines.length >= BATCH_EVENTS || batch.chars >= BATCH_CHARS) {
      this.batches.push((batch = { id: randomUUID(), lines: [], chars: 0, sealed: false }));
    }
    batch.lines.push(line);
    batch.chars += line.length;
    this.chars += line.length;
    this.flushAfter(GATHER_MS);
  }

  /** True once all that was added before is stored; false if the store is failing. */
  async flush(): Promise<boolean> {
    const last = this.batches.at(-1);
    while (last && this.batches.includes(last)) {
      this.sending ??= this.sendOldest().finally(() => (this.sending = undefined));
      if (!(await this.sending)) return false;
    }
    return true;
  }

  async close() {
    this.closed = true;
    clearTimeout(this.timer);
    await this.flush();
  }

  private admits(event: EngineEvent) {
    const hasRoom = this.chars < this.maxChars;
    if (event.sessionId === undefined) return hasRoom;
    if (event.type === 'session.ended') {
      // The end is what closes a cut session's open speculations, so it has some room of its own.
      this.cut.delete(event.sessionKey);
      return this.chars < this.maxChars * 1.25;
    }
    if (!hasRoom && this.cut.size < MAX_CUT_SESSIONS) this.cut.add(event.sessionKey);
    return hasRoom && !this.cut.has(event.sessionKey);
  }

  private flushAfter(ms: number) {
    if (this.timer || this.closed) return;
    this.timer = setTimeout(() => {
      void this.flush().then((stored) => {
        this.timer = undefined;
        if (this.batches.length) this.flushAfter(stored ? GATHER_MS : RETRY_MS);
      });
    }, ms);
  }

  private async sendOldest() {
    const batch = this.batches[0]!;
    batch.sealed = true;
    if (!(await this.send(`[${batch.lines.join()}]`, batch.id))) return false;
    this.batches.shift();
    this.chars -= batch.chars;
    return true;
  }
}
