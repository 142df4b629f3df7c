import type { Miss } from '@forerun/engine/events';
import { costliest } from './breakdown';
import type { Sums } from './sums';

/** Fewer cases than this may be chance. */
const MIN_CASES = 5;
const MIN_STAKE_MS = 1000;

/** Misses that one setting stands behind. */
const REMEDIES = [
  ['lower-threshold', 'under-threshold'],
  ['add-projection', 'arguments-unknown'],
  ['raise-timeout', 'timed-out'],
  ['raise-max-age', 'expired'],
  ['raise-budget', 'over-budget'],
  ['raise-limit', 'no-slot'],
] as const satisfies [string, Miss['cause']][];

type Evidence =
  | { kind: 'allow' | (typeof REMEDIES)[number][0] }
  | { kind: 'wasteful'; launches: number; wastedMs: number; savedMs: number }
  | { kind: 'narrow-scope'; writes: string[] }
  | { kind: 'answers-move'; audits: number };

export type Advice = Evidence & {
  tool: string;
  /** How often it happened, and the outcome under which to list those sessions. */
  count: number;
  outcome: string;
  stakeMs: number;
};

function* candidates(sums: Sums): Generator<Evidence & Pick<Advice, 'count' | 'outcome' | 'stakeMs'>> {
  const sum = (name: string) => sums[name] ?? 0;
  const cases = (outcome: string) => ({ outcome, count: sum(outcome) });

  yield { kind: 'answers-move', ...cases('auditsDiffered'), audits: sum('audits'), stakeMs: 0 };

  const lacking = sum('miss:not-read-only') > sum('miss:not-allowed') ? 'not-read-only' : 'not-allowed';
  yield { kind: 'allow', ...cases(`miss:${lacking}`), stakeMs: sum('wouldSaveMs') };

  const [wastedMs, savedMs] = [sum('wastedMs'), sum('hiddenMs')];
  const stakeMs = wastedMs - savedMs;
  yield { kind: 'wasteful', ...cases('discards'), launches: sum('launches'), wastedMs, savedMs, stakeMs };

  const writes = costliest(sums, 'lostToOthers', 'lostToOthersMs');
  if (writes[0]) {
    yield {
      kind: 'narrow-scope',
      writes: writes.slice(0, 3).map(({ name }) => name),
      outcome: `lostTo:${writes[0].name}`,
      count: writes.reduce((count, write) => count + write.count, 0),
      stakeMs: writes.reduce((ms, write) => ms + write.ms, 0),
    };
  }

  for (const [kind, cause] of REMEDIES) {
    // More guesses are no cure for a tool whose guesses already cost more than they save.
    if (kind === 'lower-threshold' && wastedMs > savedMs) continue;
    yield { kind, ...cases(`miss:${cause}`), stakeMs: sum(`missMs:${cause}`) };
  }
}

const aboutFreshness = ({ kind }: Evidence) => Number(kind === 'answers-move');

/** What to change, by the time at stake. An answer that moved comes first, since it may have been served stale. */
export function adviceFor(tools: { tool: string; sums: Sums }[]): Advice[] {
  return tools
    .flatMap(({ tool, sums }) => [...candidates(sums)].map((advice) => ({ ...advice, tool })))
    .filter((advice) =>
      aboutFreshness(advice) ? advice.count > 0 : advice.count >= MIN_CASES && advice.stakeMs >= MIN_STAKE_MS,
    )
    .sort((a, b) => aboutFreshness(b) - aboutFreshness(a) || b.stakeMs - a.stakeMs);
}
