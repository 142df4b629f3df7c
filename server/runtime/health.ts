import { messageOf } from '@forerun/engine/events';
import { log } from '../log';

/** Anyone may read the health check, so it has these sentences and the log has the cause. */
const PROBLEMS = {
  database: 'The database is out of reach. Real calls go on, with no speculation.',
  writing: 'The database refuses writes; its disk may be full. Real calls go on, but changes cannot be saved.',
  recording: 'Events cannot be stored. They wait in memory for as long as there is room.',
  loading: 'A stored policy or model cannot be loaded. The last good one stays in use.',
  training: 'The model cannot be trained.',
  upkeep: 'Old data cannot be cleared away.',
  ledger: 'Writes cannot be announced to the other instances.',
};

export type Part = keyof typeof PROBLEMS;

/** Prisma puts the cause on the last line, under an excerpt of the code that met it. */
const causeOf = (error: unknown) => messageOf(error).trim().split('\n').at(-1) ?? '';

/** What is wrong right now. A problem is logged when it begins and when it ends, and not at each retry. */
export class Health {
  private readonly failing = new Map<string, Part>();
  droppedEvents = 0;
  /** Set once the store is closing, when background work that it cuts short is no problem. */
  closing = false;

  /** `task` tells apart the jobs of one part, each of which must recover. */
  fail(part: Part, error: unknown, task = '') {
    if (!this.closing && !this.failing.has(part + task)) log.warn({ part, task }, causeOf(error));
    this.failing.set(part + task, part);
  }

  recover(part: Part, task = '') {
    if (this.failing.delete(part + task)) log.warn({ part, task }, 'Working again.');
  }

  /** Runs `run` and notes how it went. True if it succeeded. */
  async watch(part: Part, run: () => Promise<unknown>, task?: string): Promise<boolean> {
    try {
      await run();
      this.recover(part, task);
      return true;
    } catch (error) {
      this.fail(part, error, task);
      return false;
    }
  }

  report() {
    const failing = [...new Set(this.failing.values())];
    // Without a database, the rest follows.
    const shown: Part[] = failing.includes('database') ? ['database'] : failing;
    const problems = shown.map((part) => PROBLEMS[part]);
    return { status: failing.length ? 'degraded' : 'ok', failing: shown, problems, droppedEvents: this.droppedEvents };
  }
}
