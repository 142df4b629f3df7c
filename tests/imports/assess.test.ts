import { assess, foldsOf, type AssessOptions } from '@forerun/engine/replay';
import { describe, expect, it } from 'vitest';
import { libraryRuns, libraryTools } from './library';

const tools = libraryTools.map((tool) => ({ ...tool, allowSpeculative: tool.readOnly }));
const reportOn = async (runs: any[], options: Partial<AssessOptions> = {}) =>
  (await assess(() => runs, { tools, ...options })).report;

describe('the report', () => {
  it('says that a predictable chain of slow reads pays', async () => {
    const { verdict, replayed, ...counts } = await reportOn(libraryRuns(60));
    expect(counts).toMatchObject({ recordings: 60, toolCalls: 270, reads: 240, untimedCalls: 0, topNextTool: 1 });
    expect(verdict).toMatchObject({ answer: 'pays', caveats: [] });
    expect(verdict.points.map((point) => point.met)).toEqual([true, true, true, true]);
    // A run takes 14 s, or 17 s with a renewal, and 4 s of it are reads.
    expect(replayed!.figures.ceiling).toBeCloseTo(15.5 / 11.5);
    expect(replayed!.figures.coverage).toBeGreaterThan(0.7);
    expect(replayed!.contention).toBeUndefined();
  });

  it('says that fast tools do not pay', async () => {
    const { verdict, replayed } = await reportOn(
      libraryRuns(45, { toolMs: 2 }).map((run) => ({ ...run, measured: true })),
    );
    expect(verdict.answer).toBe('does-not-pay');
    expect(replayed!.figures.ceiling).toBeLessThan(1.01);
  });

  it('assumes a latency where results were stamped as they were asked for, and says so', async () => {
    expect(await reportOn(libraryRuns(4, { toolMs: 0 }))).toMatchObject({
      untimedCalls: 18,
      verdict: { answer: 'unknown', caveats: ['too-few-runs'] },
    });
  });

  it('replays nothing until a tool is marked read-only', async () => {
    const report = await reportOn(libraryRuns(40), { tools: [] });
    expect(report).toMatchObject({ toolCalls: 180, replayed: undefined, verdict: { caveats: ['no-read-only-tools'] } });
  });

  it('plays overlapping runs together, names the write that costs hits, and proposes scopes that win them back', async () => {
    const { replayed } = await reportOn(libraryRuns(60, { gapMs: 700 }));
    const { alone, together, lostTo, proposal, peak } = replayed!.contention!;
    expect(peak).toBeGreaterThan(20);
    expect(replayed!.figures.coverage).toBe(together.coverage);
    expect(together.coverage).toBeLessThan(alone.coverage! - 0.2);
    expect(lostTo).toEqual([{ tool: 'renew_loan', hits: expect.any(Number) }]);
    expect(proposal!.scopes.renew_loan).toEqual(['principal:{$principal}', 'loan:{loan_id}']);
    expect(proposal!.scopes.get_loan).toEqual(proposal!.scopes.renew_loan);
    expect(proposal!.coverage).toBe(alone.coverage);
  });

  it('estimates what run-ahead saves beyond the ceiling of prefetching', async () => {
    const { replayed } = await reportOn(libraryRuns(60), { policy: { runAhead: 4 } });
    const { figures, runAhead } = replayed!;
    expect(figures.speedUp).toBeGreaterThan(figures.ceiling);
    expect(runAhead!.speedUpWithout).toBeLessThanOrEqual(figures.ceiling);
    expect(runAhead!.savedMs).toBeGreaterThan(60_000);
  });

  it('keeps each group within one fold', () => {
    const runs: any[] = libraryRuns(50).map((run, index) => ({ ...run, group: `member-${index % 7}` }));
    const groups = foldsOf(runs).map((fold) => new Set(fold.map((run) => run.group)).size);
    expect(groups.sort()).toEqual([2, 2, 3]);
  });
});
