import { createEngine, type Episode, type PolicyInput, type SavedModel, type Tool } from '@forerun/engine';
import type { Lesson } from '../store/models';
import { serveThread } from '../threads';

export interface TrainingJob {
  model: string | null;
  policy: PolicyInput;
  /** Each a `Lesson` in JSON. */
  lessons: string[];
}

const neverCalled = () => {
  throw new Error('The trainer calls no tool.');
};

const api = {
  /** The model, in JSON, once it has learned the lessons. */
  async train({ model, policy, lessons }: TrainingJob): Promise<string> {
    const tools = new Map<string, Tool>();
    const episodes: Episode[] = [];
    for (const lesson of lessons.map((json) => JSON.parse(json) as Lesson)) {
      for (const { schema, identity: _, ...tool } of lesson.tools) {
        tools.set(tool.name, { ...tool, inputSchema: schema, handler: neverCalled });
      }
      for (const episode of lesson.episodes) episodes.push(episode);
    }
    const engine = createEngine({
      tools: [...tools.values()],
      policy,
      model: model ? (JSON.parse(model) as SavedModel) : undefined,
    });
    await engine.learnEpisodes(episodes);
    return JSON.stringify(engine.saveModel());
  },
};

export type TrainerThread = typeof api;

serveThread(api);
