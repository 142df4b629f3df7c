import type { Report } from '@forerun/engine/replay';
import type { Runtime } from '../runtime';
import { inThread } from './in-thread';
import type { Running } from './jobs';
import { settingOf } from './setting';
import type { ImportsThread } from './worker';

/** The `importId` of the sessions that are played from imported logs. */
export const PLAYED = 'replay';
const POLL_MS = 250;

export interface StoredReport {
  report: Report;
  /** Of the logs, when they were read. */
  revision: number;
  at: number;
}

type Studying = ImportsThread['studying'];

async function load(
  { store }: Runtime,
  projectId: string,
  studying: Studying,
  { sources, show }: { sources?: string[]; show?: Running['show'] },
) {
  const total = (await store.imports.files(projectId)).reduce((sum, file) => sum + file.bytes, 1);
  for (let page, loaded = 0; (page = await store.imports.page(projectId, page?.last ?? 0, sources));) {
    await studying.load(page.bodies);
    show?.({ stage: 'loading', share: Math.min(1, (loaded += page.bytes) / total) });
  }
}

export async function assessLogs(
  runtime: Runtime,
  projectId: string,
  { id, signal, show }: Running,
  runAhead?: number,
) {
  const { imports } = runtime.store;
  const { revision } = await imports.state(projectId);
  const { tools, policy } = await settingOf(runtime, projectId);
  let saved = false;
  await inThread(signal, async ({ studying }) => {
    await load(runtime, projectId, studying, { show });
    for (let runs; (runs = await studying.nextRuns());) await imports.addRuns(id, runs);
    show({ stage: 'learning', share: 0 });
    const poll = setInterval(() => void studying.progress().then(show, () => {}), POLL_MS);
    const { report, models } = await studying
      .assess({ tools, policy: { ...policy, runAhead: runAhead ?? policy.runAhead } })
      .finally(() => clearInterval(poll));
    show({ stage: 'saving', share: 1 });
    const stored: StoredReport = { report, revision, at: Date.now() };
    saved = await imports.saveReport(projectId, id, JSON.stringify(stored), models);
  }).finally(() => saved || imports.dropRuns(id));
}

/** Teaches the project's model the runs that it has not learned. A cancelled job keeps the lessons that were done. */
export async function trainOnLogs(runtime: Runtime, projectId: string, { signal, show }: Running) {
  const { imports } = runtime.store;
  const project = runtime.project(projectId);
  const { tools, declared } = await settingOf(runtime, projectId);
  const { body } = await imports.state(projectId);
  const runs = body ? (JSON.parse(body) as StoredReport).report.recordings : Infinity;
  await inThread(signal, async ({ studying }) => {
    await load(runtime, projectId, studying, { show });
    show({ stage: 'learning', share: 0 });
    const learned = await imports.learnedKeys(projectId);
    await studying.beginLessons({ tools, declared, learned, redaction: project.engine.policy.redaction });
    for (let lesson; (lesson = await studying.nextLesson());) {
      await project.teach(lesson.json);
      await imports.markLearned(projectId, lesson.keys);
      show({ stage: 'learning', share: Math.min(1, lesson.seen / runs) });
    }
  });
}

/** Plays one run alone, with its fold's model, and stores it as a session. Returns the session's key. */
export async function playRun(runtime: Runtime, projectId: string, key: string, signal: AbortSignal) {
  const { sources, runId, body, models } = await runtime.store.imports.playable(projectId, key);
  const { timing, replayed } = (JSON.parse(body) as StoredReport).report;
  const { tools, policy } = await settingOf(runtime, projectId);
  const { sessionKey, json } = await inThread(signal, async ({ studying }) => {
    await load(runtime, projectId, studying, { sources });
    const runAhead = replayed?.runAhead?.depth ?? 0;
    return studying.play({ key, runId }, models, { tools, timing, policy: { ...policy, runAhead } });
  });
  await runtime.store.appendJson(projectId, json, { importId: PLAYED });
  return sessionKey;
}
