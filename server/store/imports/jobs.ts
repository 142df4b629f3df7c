import { ServerError } from '../../errors';
import type { Db, Tx } from '../db';

export interface Job {
  id: string;
  kind: 'assess' | 'train';
  stage: 'waiting' | 'loading' | 'learning' | 'replaying' | 'saving';
  share: number;
  /** When it last gave a sign of life. */
  at: number;
  error?: string;
}

const SILENCE_MS = 30_000;

export async function jobOf(tx: Tx, projectId: string): Promise<Job | undefined> {
  const row = await tx.logReport.findUnique({ where: { projectId }, select: { job: true } });
  const job = row?.job ? (JSON.parse(row.job) as Job) : undefined;
  const died = job && !job.error && job.at < Date.now() - SILENCE_MS;
  return died ? { ...job, error: 'The server stopped before this was done. Start it again.' } : job;
}

/** A project's one job lives in the database, so that any instance can show it and cancel it. */
export function logJobs(db: Db) {
  async function write(tx: Tx, projectId: string, job: Omit<Job, 'at'> | undefined) {
    const data = { job: job ? JSON.stringify({ ...job, at: Date.now() }) : null };
    await tx.logReport.upsert({
      where: { projectId },
      create: { projectId, ...data },
      update: data,
      select: { job: true },
    });
  }

  return {
    startJob: (projectId: string, id: string, kind: Job['kind']) =>
      db.write(async (tx) => {
        const present = await jobOf(tx, projectId);
        if (present && !present.error) {
          throw new ServerError('CONFLICT', "This project's logs are in use. Wait for that to finish, or cancel it.");
        }
        await write(tx, projectId, { id, kind, stage: 'waiting', share: 0 });
      }),

    /** Undefined ends the job. False if it was cancelled. */
    updateJob: (projectId: string, id: string, change: Partial<Job> | undefined) =>
      db.write(async (tx) => {
        const present = await jobOf(tx, projectId);
        if (present?.id !== id) return false;
        await write(tx, projectId, change && { ...present, error: undefined, ...change });
        return true;
      }),

    cancelJob: (projectId: string) => db.write((tx) => write(tx, projectId, undefined)),
  };
}
