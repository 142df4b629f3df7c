import { createRedactor, declarationOf, episodeOf, type Policy, type ToolDeclaration } from '@forerun/engine';
import type { ReplayTool } from '@forerun/engine/replay';
import { MB } from './limits';
import type { Logs } from './logs';

const LESSON_CHARS = 16 * MB;

export interface Syllabus {
  tools: ReplayTool[];
  /** The project's own tools, which overrule what the logs say of them. */
  declared: ToolDeclaration[];
  redaction: Policy['redaction'];
  learned: string[];
}

/** The runs that are not learned yet, in lessons of bounded size. `json` is what the trainer reads. */
export function* lessonsOf(logs: Logs, { tools, declared, redaction, learned }: Syllabus) {
  const redact = createRedactor(redaction);
  const reads = new Set(tools.filter((tool) => tool.readOnly).map((tool) => tool.name));
  const declarations = JSON.stringify([
    ...tools.map((tool) => declarationOf({ ...tool, handler() {} })),
    ...declared.map((tool) => ({ ...tool, readOnly: tool.readOnly ?? (reads.has(tool.name) || undefined) })),
  ]);
  const known = new Set(learned);
  let episodes = new Map<string, string>();
  let [size, seen] = [0, 0];
  // Sorting by digest mixes the runs, as a log often holds one task or one model after another.
  const lesson = () => {
    const keys = [...episodes.keys()].sort();
    return {
      keys,
      seen,
      json: `{"tools":${declarations},"episodes":[${keys.map((key) => episodes.get(key)).join()}]}`,
    };
  };
  for (const { key, recording } of logs.entries()) {
    seen++;
    if (known.has(key)) continue;
    const episode = JSON.stringify(episodeOf(recording, redact));
    episodes.set(key, episode);
    if ((size += episode.length) < LESSON_CHARS) continue;
    yield lesson();
    [episodes, size] = [new Map<string, string>(), 0];
  }
  if (episodes.size) yield lesson();
}
