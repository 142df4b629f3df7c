import { randomUUID } from 'node:crypto';
import type { Write, WriteLedger } from '../api';
import type { Clock } from '../clock';
import type { WriteRef } from '../events';
import { overlaps, type Scope } from '../scope';

const LEDGER_PATIENCE_MS = 50;
const MAX_REMEMBERED = 10_000;

/** Something that a write in its scope makes stale. */
export interface Reader {
  readonly scope: Scope;
  outdate(by: WriteRef): void;
}

/** A write that a launch must wait out: until it ends, or until replicas have caught up. */
export type Obstacle = { by: WriteRef } & ({ until: number } | { onEnd: Set<() => void> });

const refOf = ({ tool, sessionId }: WriteRef): WriteRef => ({ tool, sessionId });

/** This engine's writes, in memory, and its link to the ledger that holds other instances'. */
export class Writes {
  readonly readers = new Set<Reader>();
  readonly #open = new Map<Write, Set<() => void>>();
  readonly #ended: { write: Write; at: number }[] = [];
  /** The latest write no longer in `#ended`. It stands for all those, with every scope. */
  #forgotten: { by: WriteRef; at: number } | undefined;
  /** The longest replica lag of any tool. */
  rememberMs = 0;

  constructor(
    private readonly clock: Clock,
    readonly ledger: WriteLedger | undefined,
  ) {}

  /** Outdates the scope before `work` starts, and again when it ends, however it ends. */
  async during<Result>(by: WriteRef, scope: Scope, work: () => Result): Promise<Awaited<Result>> {
    const write = { ...by, scope, id: randomUUID() };
    const onEnd = new Set<() => void>();
    this.#open.set(write, onEnd);
    this.#outdate(write);
    const entered = this.ledger && attempt(() => this.ledger?.begin(write));
    try {
      if (entered) await this.#briefly(entered, undefined);
      return await work();
    } finally {
      this.#open.delete(write);
      this.#remember(write);
      this.#outdate(write);
      for (const wake of onEnd) wake();
      void entered?.then(() => attempt(() => this.ledger?.end(write)));
    }
  }

  #remember(write: Write): void {
    const at = this.clock.now();
    this.#ended.push({ write, at });
    for (
      let first;
      (first = this.#ended[0]) && (first.at + this.rememberMs <= at || this.#ended.length > MAX_REMEMBERED);
    ) {
      this.#forgotten = { by: refOf(first.write), at: first.at };
      this.#ended.shift();
    }
  }

  obstacleTo(scope: Scope, replicaLagMs: number): Obstacle | undefined {
    // The latest write will likely end last, which saves waking for the others.
    const open = this.#open.size ? [...this.#open].findLast(([write]) => overlaps(write.scope, scope)) : undefined;
    if (open) return { by: refOf(open[0]), onEnd: open[1] };
    if (!replicaLagMs) return undefined;
    const ended = this.#ended.findLast(({ write }) => overlaps(write.scope, scope));
    const latest = ended ? { by: refOf(ended.write), at: ended.at } : this.#forgotten;
    const until = (latest?.at ?? -Infinity) + replicaLagMs;
    return latest && until > this.clock.now() ? { by: latest.by, until } : undefined;
  }

  /** Another instance's write since `since`, or 'unknown' if the ledger does not say in time. */
  async conflictElsewhere(scope: Scope, since: number): Promise<WriteRef | 'unknown' | undefined> {
    // The ledger counts back from when the question reaches it.
    const withinMs = this.clock.now() - since + LEDGER_PATIENCE_MS;
    const answer = (async () => this.ledger?.conflict(scope, withinMs))().catch(() => 'unknown' as const);
    return this.#briefly(answer, 'unknown');
  }

  #outdate(write: Write): void {
    for (const reader of this.readers) if (overlaps(write.scope, reader.scope)) reader.outdate(refOf(write));
  }

  async #briefly<Answer>(answer: Promise<Answer>, otherwise: Answer): Promise<Answer> {
    const late = Promise.withResolvers<Answer>();
    const timer = this.clock.setTimeout(() => late.resolve(otherwise), LEDGER_PATIENCE_MS);
    try {
      return await Promise.race([answer, late.promise]);
    } finally {
      this.clock.clearTimeout(timer);
    }
  }
}

/** The ledger's failure must not become the write's. */
const attempt = (step: () => Promise<void> | undefined) => Promise.try(step).catch(() => undefined);
