import { describe, expect, it } from 'vitest';
import { outcomeOf } from './describe';
import { diffArguments } from './diff';
import { laneOf } from './lanes';
import { MAX_ROWS } from './rows';

const ORIGIN = 1_700_000_000_000;
const lane = (...events) =>
  laneOf(
    { events: [[0, 'session.started', {}], ...events].map(([at, type, body]) => ({ at: ORIGIN + at, type, ...body })) },
    0,
  );

const think = (id, from, to) => [
  [from, 'think.started', { thinkId: id }],
  [to, 'think.ended', { thinkId: id }],
];
const ask = (id, at) => [at, 'call.started', { callId: id, tool: id, readOnly: true }];
const answer = (id, at) => [at, 'call.ended', { callId: id, tool: id, readOnly: true }];
const step = (id, at) => [at, 'step.ended', { callId: id }];
const launch = (id, at, more = {}) => [
  at,
  'speculation.launched',
  { speculationId: id, kind: 'tool', trigger: 'prediction', ...more },
];
const commit = (id, at, takenBy, how, kind = 'tool') => [
  at,
  'speculation.committed',
  { speculationId: id, kind, trigger: 'prediction', takenBy, how },
];
const discard = (id, at, reason) => [
  at,
  'speculation.discarded',
  { speculationId: id, kind: 'tool', trigger: 'prediction', reason },
];

const nameOf = ({ began }) => began.thinkId ?? began.callId ?? began.speculationId;
const critical = ({ spans, critical }) => spans.filter(({ id }) => critical.has(id)).map(nameOf);

describe('spans', () => {
  it('ties a commit to the call that took it, in time since the session began', () => {
    const { spans } = lane(
      launch('s', 5),
      [900, 'speculation.ready', { speculationId: 's' }],
      ask('a', 2000),
      commit('s', 2000, 'a', 'ready'),
      answer('a', 2001),
    );
    const [speculation, call] = spans;
    expect(speculation).toMatchObject({ start: 5, readyAt: 900, end: 2000, takenBy: { id: call.id } });
    expect(call.servedBy).toBe(speculation);
    expect(spans.map(outcomeOf)).toEqual(['commit', 'commit']);
  });

  it('names the call that ruled a guess out, and none for a guess that expired', () => {
    const { spans } = lane(
      launch('wrong', 1),
      launch('late', 2),
      ask('a', 50),
      discard('wrong', 50, 'mispredicted'),
      discard('late', 90, 'expired'),
    );
    expect(spans.map((span) => span.ruledOutBy?.began.callId)).toEqual(['a', undefined, undefined]);
  });

  it('leaves running work open, and passes over an end whose beginning was lost', () => {
    const { spans } = lane(answer('lost', 5), commit('lost too', 6, 'lost', 'ready'), ask('a', 10));
    expect(spans.map(({ start, end }) => [start, end])).toEqual([[10, undefined]]);
  });

  it('leaves out the idle time before a session ended by itself', () => {
    expect(lane(ask('a', 10), answer('a', 700), [600_000, 'session.ended', { cause: 'idle' }]).lastAt).toBe(700);
  });
});

describe('the critical path', () => {
  it('takes the slowest of parallel calls', () => {
    const run = lane(
      ...think('t1', 0, 100),
      ask('slow', 100),
      ask('quick', 100),
      answer('quick', 150),
      answer('slow', 300),
      step('slow', 300),
      ...think('t2', 300, 400),
    );
    expect(critical(run)).toEqual(['t1', 'slow', 't2']);
  });

  it('goes through the thinking when the early result was ready', () => {
    const [began, ended] = think('t', 0, 100);
    expect(
      critical(
        lane(
          began,
          launch('s', 1),
          ended,
          ask('a', 100),
          commit('s', 100, 'a', 'ready'),
          answer('a', 100),
          step('a', 100),
        ),
      ),
    ).toEqual(['t', 'a']);
  });

  it('goes through an early turn that was waited for, and the read that it builds on', () => {
    const [began, ended] = think('t1', 0, 100);
    const run = lane(
      began,
      launch('read', 1),
      launch('turn', 40, { kind: 'model', parentId: 'read' }),
      ended,
      ask('a', 100),
      commit('read', 100, 'a', 'ready'),
      answer('a', 100),
      step('a', 100),
      [100, 'think.started', { thinkId: 't2' }],
      commit('turn', 100, 't2', 'joined', 'model'),
      [140, 'think.ended', { thinkId: 't2' }],
    );
    expect(critical(run)).toEqual(['read', 'turn', 't2']);
  });
});

describe('rows', () => {
  it('reuses a row once it is free', () => {
    const { tracks } = lane(ask('a', 0), ask('b', 10), answer('a', 20), ask('c', 20));
    expect(tracks[0].rows.map((row) => row.map(nameOf))).toEqual([['a', 'c'], ['b']]);
  });

  it('stacks the skips of one instant, so that each can be clicked', () => {
    const skip = (at) => [at, 'speculation.skipped', {}];
    expect(lane(skip(100), skip(100), skip(101), skip(5000)).tracks[0].rows.map((row) => row.length)).toEqual([
      2, 1, 1,
    ]);
  });

  it('keeps every one of a thousand parallel calls, in a bounded number of rows', () => {
    const { rows } = lane(...Array.from({ length: 1000 }, (_, index) => ask(`c${index}`, index))).tracks[0];
    expect([rows.length, rows.flat().length]).toEqual([MAX_ROWS, 1000]);
  });
});

describe('the diff of arguments', () => {
  it('tells types apart, ignores the order of keys, and keeps Chinese readable', () => {
    expect(
      diffArguments(
        { id: 7, where: { a: 1, b: 2 }, extra: null },
        { id: '7', where: { b: 2, a: 1 }, constructor: '华东' },
      ),
    ).toEqual([
      { name: 'id', guessed: '7', real: '"7"', same: false },
      { name: 'where', guessed: '{"a":1,"b":2}', real: '{"a":1,"b":2}', same: true },
      { name: 'constructor', guessed: undefined, real: '"华东"', same: false },
      { name: 'extra', guessed: 'null', real: undefined, same: false },
    ]);
  });
});
