import { randomUUID } from 'node:crypto';
import type { SavedModel } from '@forerun/engine';
import { assess, type AssessOptions, replay, type ReplayOptions } from '@forerun/engine/replay';
import { ServerError } from '../../errors';
import type { Job } from '../../store/imports/jobs';
import type { RunRow } from '../../store/imports/reports';
import { lessonsOf, type Syllabus } from '../lessons';
import { Logs } from '../logs';
import { batchesOf, loadBodies } from './rows';

const TITLE_CHARS = 160;

interface KeptFold {
  model: SavedModel;
  played: string[];
}

const logs = new Logs();
let progress: Pick<Job, 'stage' | 'share'> = { stage: 'learning', share: 0 };
let lessons: ReturnType<typeof lessonsOf>;

function* runRows(): Generator<RunRow> {
  let position = 0;
  for (const { key, sources, recording } of logs.entries()) {
    const { id, agent = null, messages } = recording;
    const words = messages.find(({ role }) => role === 'user')?.content;
    const title = Buffer.from(
      typeof words === 'string' ? words.slice(0, TITLE_CHARS).replaceAll('\0', '') : '',
    ).toString();
    yield {
      position: position++,
      key,
      runId: id,
      title,
      words: `${id} ${agent ?? ''} ${title}`.toLowerCase(),
      agent,
      calls: messages.reduce((sum, message) => sum + (message.tool_calls?.length ?? 0), 0),
      startAt: Number(messages.find(({ timestamp }) => timestamp)?.timestamp) || null,
      sources: JSON.stringify(sources),
    };
  }
}

const runBatches = batchesOf(runRows());

/** Works on a project's stored logs. A thread does one task, after `load`. */
export const studying = {
  load: async (bodies: string[]) => loadBodies(logs, bodies),
  progress: async () => progress,

  async assess(options: AssessOptions) {
    const { report, folds } = await assess(() => logs.recordings(), {
      ...options,
      onRead: () => logs.clear(),
      onProgress: (stage, share) => (progress = { stage, share }),
    });
    const kept: KeptFold[] = folds.map(({ model, scripts }) => ({ model, played: scripts.map(({ id }) => id) }));
    return { report, models: JSON.stringify(kept) };
  },
  /** Comes before `assess`, which lets the logs go. */
  nextRuns: async () => runBatches.next().value,

  beginLessons: async (syllabus: Syllabus) => void (lessons = lessonsOf(logs, syllabus)),
  nextLesson: async () => lessons.next().value ?? undefined,

  /** One run's events in JSON, as a session that has just ended. */
  async play({ key, runId }: { key: string; runId: string }, models: string, options: ReplayOptions) {
    const entry = logs.entries().find((each) => each.key === key);
    if (!entry) throw new ServerError('NOT_FOUND', 'This run has changed since the report. Replay the logs again.');
    const folds = JSON.parse(models) as KeptFold[];
    const model = (folds.find(({ played }) => played.includes(runId)) ?? folds[0])?.model;
    const { events } = await replay([entry.recording], { ...options, model });
    const [sessionKey, shift] = [randomUUID(), Date.now() - (events.at(-1)?.at ?? 0)];
    const moved = events.flatMap((event) => (event.sessionId ? { ...event, sessionKey, at: event.at + shift } : []));
    return { sessionKey, json: JSON.stringify(moved) };
  },
};
