import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { createRedactor } from '@forerun/engine';
import type { Runtime } from '../runtime';
import { inflated } from './bytes/text';
import { inThread } from './in-thread';
import { LIMITS } from './limits';
import { isToolList } from './tool-list';

export interface Upload {
  projectId: string;
  name: string;
  body: AsyncIterable<Uint8Array>;
  signal: AbortSignal;
}

/** Reads a file into the project's logs. One that fails or is cancelled leaves nothing behind. */
export function receiveFile({ store, project }: Runtime, { projectId, name, body, signal }: Upload) {
  const { engine } = project(projectId);
  return inThread(signal, async ({ reading }) => {
    if (isToolList(name)) {
      const tools = await reading.toolList(name, await text(inflated(body, LIMITS.toolListBytes)), engine.policy);
      await store.imports.addTools(projectId, tools, LIMITS.tools);
      return { added: 0, known: 0, tools: tools.length, problemCount: 0, problems: [], formats: [] };
    }
    await reading.begin(name);
    for await (const chunk of body) await reading.push(chunk);
    const { summary, tools } = await reading.end(engine.policy);
    const file = { id: randomUUID(), projectId, name: createRedactor(engine.policy.redaction)(name) };
    const sums = { added: 0, known: 0 };
    try {
      for (let batch; (batch = await reading.nextBatch());) {
        const { added, known } = await store.imports.addRecords(file, batch);
        sums.added += added;
        sums.known += known;
      }
      await store.imports.addTools(projectId, tools, LIMITS.tools);
      await store.imports.describeFile(file.id, JSON.stringify(summary));
    } catch (error) {
      await store.imports.removeFile(projectId, file.id);
      throw error;
    }
    if (!sums.added) await store.imports.removeFile(projectId, file.id);
    return { ...sums, tools: tools.length, ...summary };
  });
}
