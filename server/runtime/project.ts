import { setImmediate } from 'node:timers/promises';
import {
  createEngine,
  declarationOf,
  systemClock,
  type Engine,
  type EngineEvent,
  type Episode,
  type Listener,
  type SavedModel,
  type Tool,
  type ToolDeclaration,
} from '@forerun/engine';
import type { Store } from '../store';
import type { Ledger } from '../store/ledger';
import type { AppendOptions } from '../store/modules';
import type { Trainer } from '../trainer';
import type { Feed } from './feed';
import type { Health } from './health';
import { LessonBuffer } from './lessons';
import { ProjectPolicy } from './policy';
import { Recorder } from './recorder';

export interface ProjectHost {
  instanceId: string;
  store: Store;
  health: Health;
  trainer: Trainer;
  /** Only on PostgreSQL. */
  ledger?: Ledger;
  feed: Feed;
}

/** A project's engine in this process, wired to the store. */
export class Project {
  readonly engine: Engine;
  readonly policy: ProjectPolicy;
  private readonly recorder: Recorder;
  private readonly lessons = new LessonBuffer();
  private readonly toolsBySource = new Map<string, Tool[]>();
  private modelVersion = 0;

  constructor(
    readonly id: string,
    private readonly host: ProjectHost,
  ) {
    const { store, health, instanceId } = host;
    this.engine = createEngine({
      // Until the stored policy is in, nothing may run early and no payload may be kept.
      policy: { stopped: true, capturePayloads: false },
      // A moment later than the engine's own default, so that an answer has reached its caller before planning starts.
      clock: { ...systemClock, defer: (run) => void setTimeout(run, 1) },
      ledger: host.ledger?.of(id),
      learnElsewhere: (episode) => this.lessons.add(episode),
    });
    this.policy = new ProjectPolicy(id, this.engine, store.policy);
    this.recorder = new Recorder(
      (json, batchId) => health.watch('recording', () => store.appendJson(id, json, { batchId, instanceId }), id),
      () => health.droppedEvents++,
    );
    this.engine.subscribe((event) => {
      this.recorder.add(event);
      host.feed.emit(id, event);
    });
  }

  /** Replaces one source's tools. The engine has them at once; it resolves when they are registered too. */
  async setTools(source: string, tools: Tool[]) {
    this.engine.setTools([...new Map(this.toolsBySource).set(source, tools).values()].flat());
    this.toolsBySource.set(source, tools);
    await this.host.store.tools.register(this.id, source, tools.map(declarationOf));
  }

  /** Stores another engine's events, and resolves once they are safe. False if `batchId` was stored before. */
  async record(events: EngineEvent[], options: AppendOptions = {}) {
    const isNew = await this.host.store.appendJson(this.id, JSON.stringify(events), options);
    if (isNew) for (const event of events) this.host.feed.emit(this.id, event);
    return isNew;
  }

  /** This process's events: the engine's, and those passed to `record`. */
  subscribe(listener: Listener) {
    return this.host.feed.subscribe((projectId, event) => projectId === this.id && listener(event));
  }

  /** Resolves once the model has learned these, is saved and is in use. `tools` are those that the engine lacks. */
  trainOn(episodes: Episode[], tools: ToolDeclaration[] = []) {
    return this.teach(JSON.stringify({ tools: [...tools, ...this.engine.tools()], episodes }));
  }

  /** `trainOn` for a `Lesson` that another thread has put in JSON. */
  teach(lesson: string) {
    return this.host.trainer.teach(this.id, lesson);
  }

  /** Queues another engine's finished session, already redacted, for online learning. */
  learnLater(episode: Episode, tools?: ToolDeclaration[]) {
    if (this.engine.policy.learnOnline) this.lessons.add(episode, tools);
  }

  /** For a process too short-lived to wait for the next round of training. */
  async learnNow() {
    await this.engine.flush();
    await this.saveLessons();
    if ((await this.host.store.models.projectsWithLessons()).includes(this.id))
      await this.host.trainer.catchUp(this.id);
  }

  forgetModel() {
    this.lessons.take([]);
    return this.host.trainer.forget(this.id);
  }

  async loadModel() {
    const stored = await this.host.store.models.newerThan(this.id, this.modelVersion);
    if (!stored) return;
    const model = stored.body ? (JSON.parse(stored.body) as SavedModel) : createEngine({}).saveModel();
    // Parsing and loading each take some milliseconds, and calls get a turn between them.
    await setImmediate();
    if (stored.version <= this.modelVersion) return;
    this.engine.loadModel(model);
    this.modelVersion = stored.version;
  }

  async saveLessons() {
    if (!this.lessons.isEmpty) await this.host.store.models.addLesson(this.id, this.lessons.take(this.engine.tools()));
  }

  /** Resolves once the engine's events so far are in the store, or the store has refused them. */
  async flush() {
    await this.engine.flush();
    return this.recorder.flush();
  }

  async close() {
    await this.engine.close();
    await this.recorder.close();
    await this.saveLessons();
  }
}
