'use client';
import { useQuery } from '@tanstack/react-query';
import { parseAsStringLiteral, useQueryStates } from 'nuqs';
import { sessionFilters, useProject, useSessionsHref, useTRPC, type Outputs } from '@/components/api';
import { useFormat } from '@/components/i18n';

const HOUR = 3_600_000;
export const RANGES = {
  '15m': HOUR / 4,
  '1h': HOUR,
  '6h': 6 * HOUR,
  '24h': 24 * HOUR,
  '7d': 168 * HOUR,
  '30d': 720 * HOUR,
  '90d': 2160 * HOUR,
};
export const RANGE_NAMES = Object.keys(RANGES) as (keyof typeof RANGES)[];

export type Overview = Outputs['stats']['overview'];
export type Point = Overview['points'][number];
export type ToolRow = Outputs['stats']['tools'][number];

const { from, to, agent, tool } = sessionFilters;
const parsers = { range: parseAsStringLiteral(RANGE_NAMES), from, to, agent, tool };

/** A day, but less for a project that is newer than that, and more for one that has been quiet for longer. */
function fittingRange({ oldestMs, newestMs }: Outputs['stats']['dimensions']) {
  const neededMs = Math.max(newestMs ?? 0, Math.min(oldestMs ?? Infinity, RANGES['24h']));
  return RANGE_NAMES.find((name) => RANGES[name] >= neededMs) ?? '90d';
}

/** The dashboard's filters, as they stand in the URL and as the server takes them. */
export function useFilter() {
  const [state, set] = useQueryStates(parsers);
  const projectId = useProject();
  const { timeZone } = useFormat();
  const known = useQuery(
    useTRPC().stats.dimensions.queryOptions({ projectId }, { refetchInterval: 15_000, staleTime: 3000 }),
  );
  const range = state.range ?? (known.data ? fittingRange(known.data) : '24h');
  const input = {
    projectId,
    lastMs: RANGES[range],
    from: state.from ?? undefined,
    to: state.to ?? undefined,
    agent: state.agent ?? undefined,
    tool: state.tool ?? undefined,
  };
  return { state: { ...state, range }, set, input, known, timeZone };
}

/** Makes links to the sessions behind a figure, within the dashboard's filters. */
export function useDrill({ from, to }: { from: number; to: number }) {
  const [{ agent, tool }] = useQueryStates(parsers);
  const href = useSessionsHref();
  return (more: Parameters<typeof href>[0] = {}) => href({ from, to, agent, tool, ...more });
}
