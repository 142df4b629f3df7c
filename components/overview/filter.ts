'use client';
import { keepPreviousData } from '@tanstack/react-query';
import { parseAsStringLiteral, useQueryStates } from 'nuqs';
import { sessionFilters, useProject, useSessionsHref, type Outputs } from '@/components/api';

const HOUR = 3_600_000;
export const RANGES = {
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
export type Breakdown = Overview['current'];

/** Figures move while the page is open, and a changed filter keeps the old ones in view until the new are in. */
export const LIVE = { refetchInterval: 3000, placeholderData: keepPreviousData };

const { from, to, agent, tool } = sessionFilters;
const parsers = { range: parseAsStringLiteral(RANGE_NAMES).withDefault('1h'), from, to, agent, tool };

/** The dashboard's filters, as they stand in the URL and as the server takes them. */
export function useFilter() {
  const [state, set] = useQueryStates(parsers);
  const input = {
    projectId: useProject(),
    lastMs: RANGES[state.range],
    from: state.from ?? undefined,
    to: state.to ?? undefined,
    agent: state.agent ?? undefined,
    tool: state.tool ?? undefined,
  };
  return { state, set, input, utcOffsetMinutes: -new Date().getTimezoneOffset() };
}

/** Makes links to the sessions behind a figure, within the dashboard's filters. */
export function useDrill({ from, to }: { from: number; to: number }) {
  const { agent, tool } = useFilter().state;
  const href = useSessionsHref();
  return (more: Parameters<typeof href>[0] = {}) => href({ from, to, agent, tool, ...more });
}

export type Drill = ReturnType<typeof useDrill>;
