import { describe, expect, it } from 'vitest';
import { recordingOfEvents, replay, scriptOf } from './index';

const ask = (timestamp: number, ...calls: [string, object][]) => ({
  role: 'assistant',
  timestamp,
  tool_calls: calls.map(([name, args]) => ({ id: name, function: { name, arguments: JSON.stringify(args) } })),
});
const answer = (timestamp: number, name: string, result: object) => ({
  role: 'tool',
  tool_call_id: name,
  content: JSON.stringify(result),
  timestamp,
});

const tools = [
  { name: 'order', readOnly: true, allowSpeculative: true },
  { name: 'parcel', readOnly: true, allowSpeculative: true },
  { name: 'courier', readOnly: true, allowSpeculative: true },
];
const policy = {
  transitions: [
    { from: 'order', to: 'parcel', probability: 0.95 },
    { from: 'parcel', to: 'courier', probability: 0.95 },
  ],
  projections: [
    { tool: 'parcel', argument: 'id', from: 'order', path: '$.parcel' },
    { tool: 'courier', argument: 'id', from: 'parcel', path: '$.courier' },
  ],
};

/*
 * think 2 s, order 1 s      not foreseen
 * think 2 s, parcel 1.5 s   ready when asked for: saves 1.5 s
 * think 0.4 s, courier 1 s  joined after 0.4 s: saves 0.4 s
 * think 1 s, refund 0.5 s   a write
 * think 0.6 s               10 s in all, 3.5 s of it in reads
 */
const recording = {
  id: 'by-hand',
  messages: [
    { role: 'user', content: 'Where is it?', timestamp: 1000 },
    ask(3000, ['order', { id: 'A-1' }]),
    answer(4000, 'order', { parcel: 'P-7' }),
    ask(6000, ['parcel', { id: 'P-7' }]),
    answer(7500, 'parcel', { courier: 'C-3' }),
    ask(7900, ['courier', { id: 'C-3' }]),
    answer(8900, 'courier', { lost: true }),
    ask(9900, ['refund', { id: 'A-1' }]),
    answer(10_400, 'refund', {}),
    { role: 'assistant', content: 'Refunded.', timestamp: 11_000 },
  ],
};

describe('replay', () => {
  it('gives the figures of a trace worked by hand', async () => {
    const { figures, byTool } = await replay([recording], { tools, policy });
    expect(figures).toMatchObject({ calls: 4, reads: 3, launches: 2, commits: 2, savedMs: 1900, serialMs: 10_000 });
    expect(figures.speedUp).toBeCloseTo(10 / 8.1);
    expect(figures.ceiling).toBeCloseTo(10 / 6.5);
    expect(byTool.find(({ tool }) => tool === 'parcel')).toMatchObject({
      savedMs: 1500,
      speedUp: 10 / 8.5,
      ceiling: 10 / 8.5,
    });
  });

  it('takes exactly the recorded time when speculation is stopped', async () => {
    const { figures } = await replay([recording], { tools, policy: { ...policy, stopped: true } });
    expect(figures).toMatchObject({ launches: 0, speedUp: 1 });
  });

  it('never counts a call whose arguments the log lacks as a hit', async () => {
    const { figures } = await replay([{ ...recording, blindCalls: ['parcel', 'courier'] }], { tools, policy });
    expect(figures.commits).toBe(0);
  });

  it('counts parallel calls once, along the slowest', async () => {
    const messages = [
      { role: 'user', content: 'Go', timestamp: 1000 },
      ask(2000, ['order', {}], ['refund', {}]),
      answer(2500, 'refund', {}),
      answer(4000, 'order', {}),
    ];
    const { figures } = await replay([{ id: 'parallel', messages }], { tools });
    expect(figures).toMatchObject({ serialMs: 3000, waitedMs: 2000, ceiling: 2 });
  });

  it("turns a sped-up session's events back into its serial timings", async () => {
    const { events } = await replay([recording], { tools, policy });
    const timings = (of: Parameters<typeof scriptOf>[0]) =>
      scriptOf(of, { trustTimestamps: true }).steps.map((step) => [
        step.pauseMs,
        ...step.calls.map((call) => call.durationMs),
      ]);
    expect(timings(recordingOfEvents(events))).toEqual(timings(recording));
  });
});
