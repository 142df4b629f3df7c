import type { Derivation } from '../habits/cookbook';
import type { Habits } from '../habits/habits';
import type { Knowledge } from '../guess/knowledge';
import type { Model } from '../model';
import { USER } from '../situation';
import type { Drill } from './drills';
import type { Moment } from './moments';

/** A cluster of like episodes, as the first stage learns it. */
export interface Lesson {
  episodes: number;
  /** What each of its episodes counts for: repeats of one task are worth less than as many different tasks. */
  weight: number;
  derivations: Derivation[];
  moments: Moment[];
  drills: Drill[];
}

export function teachRecipes({ cookbook }: Habits, { derivations, weight }: Lesson): void {
  for (const derivation of derivations) cookbook.learn(derivation, weight);
}

/** Which tools came next, and what was said before them. */
export function teachTools(
  { habits: { graph, centroids }, embeddings, catalog }: Knowledge,
  { moments, weight }: Lesson,
): void {
  for (const { situation, next, soonTools, opening } of moments) {
    const tools = next.map(({ tool }) => tool);
    graph.learn(situation, tools, weight);
    const request = situation.trail[0] === USER && embeddings.vectorOf(situation.requestGist);
    if (request) centroids.learn(request, [...soonTools].filter(catalog.isRead), weight);
    const remark = tools.length > 0 && embeddings.vectorOf(opening);
    if (remark) centroids.learn(remark, new Set(tools.filter(catalog.isRead)), weight);
  }
}

export function teachPace({ pace, catalog }: Model, { moments }: Lesson): void {
  for (const { situation, reply, next } of moments) {
    if (reply?.thinkMs === undefined) continue;
    const reads = reply.type === 'step' && next.some(({ tool }) => catalog.isRead(tool));
    pace.learn({ agent: situation.agent, after: situation.trail[0] }, reads, reply.thinkMs);
  }
}
