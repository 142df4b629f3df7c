import type { Clock } from './clock';

/** A host that never yields to the event loop must not fill the heap with records. */
const MAX_WAITING_RECORDS = 5000;
/** Plans take far longer than records, so only a few run before real calls get their turn again. */
const PLANS_PER_TURN = 4;

/** Runs the engine's own work after the caller has its answer, and keeps its faults from the caller. */
export class Background {
  #records: (() => void)[] = [];
  readonly #plans = new Set<() => void>();
  #scheduled = false;
  #flushing = false;

  constructor(
    private readonly clock: Clock,
    private readonly onFault: (where: string, error: unknown) => void,
  ) {}

  /** Records all run, in order, ahead of any plan. */
  record(task: () => void): void {
    if (this.#records.push(task) >= MAX_WAITING_RECORDS) this.flush();
    this.#schedule();
  }

  /** A plan that is already waiting runs once. */
  plan(task: () => void): void {
    this.#plans.add(task);
    this.#schedule();
  }

  flush(): void {
    if (this.#flushing) return;
    this.#flushing = true;
    while (this.#records.length) {
      const records = this.#records;
      this.#records = [];
      for (const task of records) this.guard('recording', task);
    }
    this.#flushing = false;
  }

  guard<Result>(where: string, task: () => Result): Result | undefined {
    try {
      return task();
    } catch (error) {
      this.onFault(where, error);
      return undefined;
    }
  }

  defer(run: () => void): void {
    if (this.clock.defer) this.clock.defer(run);
    else setImmediate(run);
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    this.defer(this.#turn);
  }

  readonly #turn = () => {
    this.flush();
    let left = PLANS_PER_TURN;
    for (const task of this.#plans) {
      if (left-- === 0) break;
      this.#plans.delete(task);
      this.guard('prediction', task);
    }
    this.flush();
    this.#scheduled = false;
    if (this.#plans.size) this.#schedule();
  };
}
