import type { Episode, ToolDeclaration } from '@forerun/engine';

/** Learning needs a sample and not every session, so those past this size between two saves are let go. */
const MAX_CHARS = 2 ** 19;

/** Finished sessions on their way to the store, where the trainer finds them. */
export class LessonBuffer {
  private episodes: string[] = [];
  private chars = 0;
  private readonly tools = new Map<string, ToolDeclaration>();

  add(episode: Episode, tools: ToolDeclaration[] = []) {
    if (this.chars >= MAX_CHARS) return;
    const json = JSON.stringify(episode);
    this.episodes.push(json);
    this.chars += json.length;
    for (const tool of tools) this.tools.set(tool.name, tool);
  }

  get isEmpty() {
    return !this.episodes.length;
  }

  /** Empties the buffer into one `Lesson`, in JSON. */
  take(engineTools: ToolDeclaration[]) {
    const tools = JSON.stringify([...this.tools.values(), ...engineTools]);
    const lesson = `{"tools":${tools},"episodes":[${this.episodes.join()}]}`;
    this.episodes = [];
    this.chars = 0;
    this.tools.clear();
    return lesson;
  }
}
