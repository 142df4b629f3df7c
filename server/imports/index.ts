import { Semaphore } from 'async-mutex';
import { DEMO_PROJECT } from '../access/roles';
import { ServerError } from '../errors';
import type { Runtime } from '../runtime';
import { repeat } from '../runtime/repeat';
import type { Tuning } from '../store/policy';
import { createJobs } from './jobs';
import { LIMITS } from './limits';
import { createReceiver } from './otlp/receiver';
import { OTLP } from './overview';
import { assessLogs, PLAYED, playRun, trainOnLogs } from './study';
import { receiveFile, type Upload } from './upload';

const RETAIN_EVERY_MS = 60_000;

export function startImports(runtime: Runtime) {
  const { store, settings, health } = runtime;
  const stopping = new AbortController();
  const jobs = createJobs(store, stopping.signal);
  const receiver = createReceiver(runtime);
  const threads = new Semaphore(LIMITS.uploadsAtOnce);

  function inTurn<Result>(task: () => Promise<Result>) {
    if (threads.isLocked()) throw new ServerError('TOO_MANY_REQUESTS', 'Other logs are being read. Try again shortly.');
    return threads.runExclusive(task);
  }

  function realProject(projectId: string) {
    if (runtime.project(projectId).id !== DEMO_PROJECT) return projectId;
    throw new ServerError(
      'BAD_REQUEST',
      'Anyone at this machine can read the demo project. Put your logs in another, such as "default".',
    );
  }

  /** The report, its runs and the sessions played from them quote the logs, so they go when logs do. */
  async function forgetFindings(projectId: string) {
    await store.imports.dropReport(projectId);
    await store.events.removeImport(projectId, PLAYED);
  }

  const stopRetaining = repeat(RETAIN_EVERY_MS, async () => {
    const limits = { days: settings.retention.days, bytes: LIMITS.storedBytes };
    for (const { id } of runtime.projects()) {
      const retain = async () => {
        if ((await store.imports.retain(id, limits)) && !(await store.imports.files(id)).length)
          await forgetFindings(id);
      };
      await health.watch('upkeep', retain, `logs of ${id}`);
    }
  });

  return {
    receiveSpans: receiver.receive,

    receiveFile: (upload: Upload) =>
      inTurn(() => {
        const signal = AbortSignal.any([upload.signal, stopping.signal]);
        return receiveFile(runtime, { ...upload, projectId: realProject(upload.projectId), signal });
      }),

    async removeFile(projectId: string, fileId: string) {
      const files = (await store.imports.files(projectId)).filter(
        ({ id, name }) => (name === null ? OTLP : id) === fileId,
      );
      if (!files.length) throw new ServerError('NOT_FOUND', 'There is no such file in this project.');
      for (const { id } of files) await store.imports.removeFile(projectId, id);
      await forgetFindings(projectId);
    },

    assess: (projectId: string, { readOnly, runAhead }: { readOnly?: string[]; runAhead?: number }) =>
      jobs.start(realProject(projectId), 'assess', async (running) => {
        if (readOnly) await store.imports.setReadOnly(projectId, readOnly);
        await assessLogs(runtime, projectId, running, runAhead);
      }),

    /** The policy changes only once the model that it was chosen for is in. */
    trainAndApply: (projectId: string, tuning: Tuning) =>
      jobs.start(realProject(projectId), 'train', async (running) => {
        await trainOnLogs(runtime, projectId, running);
        if (!(await store.imports.updateJob(projectId, running.id, { stage: 'saving' }))) return;
        await store.policy.tune(projectId, tuning);
        await runtime.policyChanged(projectId);
      }),

    play: (projectId: string, key: string) => inTurn(() => playRun(runtime, projectId, key, stopping.signal)),

    async stop() {
      stopRetaining();
      stopping.abort();
      await Promise.all([jobs.settled(), receiver.stop()]);
    },
  };
}
