import type { ReplayFigures } from './score';
import type { Findings } from './survey';

export const ENOUGH_RUNS = 30;
const PAYS_FROM = 1.1;
const MARGINAL_FROM = 1.03;
/** A recommended threshold wastes no more than this share of its launches. */
const TOLERABLE_WASTE = 1 / 3;

export type Caveat = 'no-calls' | 'no-read-only-tools' | 'too-few-runs' | 'no-arguments';
export type Answer = 'pays' | 'marginal' | 'does-not-pay' | 'unknown';

interface Replayed {
  figures: ReplayFigures;
  curve: { points: CurvePoint[]; recommended?: number };
  atRecordedPace: boolean;
}

/** Four signs that speculation suits a workload, and the answer, which rests on the replay itself. */
export function verdictOf(findings: Findings, readOnlyTools: number, replayed: Replayed | undefined) {
  const { medianChain, readShare, topNextTool, toolCalls, blindCalls, runsWithCalls } = findings;
  const points = [
    { point: 'chain', value: medianChain, target: 4, met: medianChain >= 4 },
    { point: 'read-time', value: readShare, target: 0.1, met: readShare >= 0.1 },
    { point: 'next-tool', value: topNextTool, target: 0.7, met: topNextTool > 0.7 },
    { point: 'read-only', value: readOnlyTools, target: 1, met: readOnlyTools >= 1 },
  ] as const;
  const caveats: Caveat[] = toolCalls ? [] : ['no-calls'];
  if (toolCalls && !readOnlyTools) caveats.push('no-read-only-tools');
  if (toolCalls && runsWithCalls < ENOUGH_RUNS) caveats.push('too-few-runs');
  if (blindCalls > toolCalls / 2) caveats.push('no-arguments');

  const answerOf = ({ figures: { speedUp, ceiling }, curve, atRecordedPace }: Replayed): Answer => {
    if (caveats.includes('too-few-runs')) return 'unknown';
    if (speedUp >= PAYS_FROM) return 'pays';
    if (caveats.includes('no-arguments') && ceiling >= MARGINAL_FROM) return 'unknown';
    // The curve is played one run at a time, so it says nothing of runs that overlap.
    const tuned = atRecordedPace ? undefined : curve.points.find(({ threshold }) => threshold === curve.recommended);
    return Math.max(speedUp, tuned?.speedUp ?? 1) >= MARGINAL_FROM ? 'marginal' : 'does-not-pay';
  };
  return { answer: replayed ? answerOf(replayed) : 'unknown', points, caveats };
}

export type CurvePoint = { threshold: number } & Pick<ReplayFigures, 'coverage' | 'hitRate' | 'wasteRate' | 'speedUp'>;

/** The fastest threshold with tolerable waste. Of equals, the most cautious. */
export function recommendedThreshold(curve: CurvePoint[]): number | undefined {
  const tolerable = curve.filter(({ coverage, wasteRate }) => coverage && (wasteRate ?? 0) <= TOLERABLE_WASTE);
  return tolerable.sort((a, b) => b.speedUp - a.speedUp || b.threshold - a.threshold)[0]?.threshold;
}
