import type { Runtime } from '../runtime';
import { LIMITS } from './limits';
import type { StoredReport } from './study';
import type { StoredSummary } from './thread/reading';

/** The id under which all spans received over OTLP are listed and removed. */
export const OTLP = 'otlp';

/** A project's logs, their latest report, and the job under way. */
export async function overviewOf({ store, project }: Runtime, projectId: string) {
  const { threshold, capturePayloads } = project(projectId).engine.policy;
  const [rows, { revision, body, job }] = await Promise.all([
    store.imports.files(projectId),
    store.imports.state(projectId),
  ]);
  const files = new Map<string, Omit<(typeof rows)[number], 'summary'> & { summary: StoredSummary }>();
  for (const row of rows) {
    const id = row.name === null ? OTLP : row.id;
    const unread: StoredSummary = { formats: id === OTLP ? ['otlp'] : [], problems: [], problemCount: 0 };
    const later = files.get(id);
    files.set(id, {
      ...(later ?? row),
      id,
      added: row.added + (later?.added ?? 0),
      known: row.known + (later?.known ?? 0),
      bytes: row.bytes + (later?.bytes ?? 0),
      summary: row.summary ? (JSON.parse(row.summary) as StoredSummary) : unread,
    });
  }
  const stored = body ? (JSON.parse(body) as StoredReport) : undefined;
  return {
    files: [...files.values()],
    latest: stored && { ...stored, outdated: stored.revision !== revision },
    job,
    threshold,
    capturePayloads,
    maxFileBytes: LIMITS.fileBytes,
  };
}
