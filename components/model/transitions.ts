import type { Outputs } from '@/components/api';

export type Model = Outputs['model']['describe'];
export type Transition = Model['transitions'][number];

/** The `limit` busiest tools. With a `focus`, that tool and its neighbours. */
export function busiestTools(transitions: Transition[], limit: number, focus: string | null): string[] {
  const weights = new Map<string, number>();
  for (const { from, to, count, probability } of transitions) {
    if (focus !== null && from !== focus && to !== focus) continue;
    // The probability gives a declared rule some weight before it has been seen.
    for (const tool of from === null ? [to] : [from, to])
      weights.set(tool, (weights.get(tool) ?? 0) + count + probability);
  }
  return [...weights]
    .sort(([, a], [, b]) => b - a)
    .slice(0, limit)
    .map(([tool]) => tool);
}

export const among = (transitions: Transition[], tools: string[]) =>
  transitions.filter(({ from, to }) => tools.includes(to) && (from === null || tools.includes(from)));
