import type { Background } from './background';
import type { Episode, Predictor } from './predict';

/** Finished sessions past this many, while the learner is busy, go unlearned. */
const MAX_WAITING_EPISODES = 256;

/** Trains the predictor in slices, one lesson at a time, so that real calls get through. */
export class Learner {
  #queue: Promise<unknown> = Promise.resolve();
  readonly #waiting: Episode[] = [];

  constructor(
    private readonly predictor: Predictor,
    private readonly background: Background,
    private readonly onFault: (error: unknown) => void,
  ) {}

  learn(episodes: () => Promise<Episode[]> | Episode[]): Promise<void> {
    const lesson = this.#queue.then(async () => {
      await this.pause();
      for (const pending of this.predictor.learn(await episodes())) await (pending ?? this.pause());
    });
    this.#queue = lesson.catch(() => undefined);
    return lesson;
  }

  learnSoon(episode: Episode): void {
    if (this.#waiting.length >= MAX_WAITING_EPISODES) return;
    if (this.#waiting.push(episode) === 1) this.learn(() => this.#waiting.splice(0)).catch(this.onFault);
  }

  pause(): Promise<void> {
    return new Promise((resolve) => this.background.defer(resolve));
  }

  async idle(): Promise<void> {
    await this.#queue;
  }
}
