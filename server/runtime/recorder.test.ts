import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Recorder } from './recorder';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp(maxChars?: number) {
  const state = { up: true, dropped: 0, attempts: [] as { id: string; events: any[] }[], stored: [] as any[] };
  const send = async (json: string, id: string) => {
    state.attempts.push({ id, events: JSON.parse(json) });
    if (state.up) state.stored.push(...JSON.parse(json));
    return state.up;
  };
  const recorder = new Recorder(send, () => state.dropped++, maxChars);
  const add = (sessionKey: string, type = 'message', text = '') =>
    recorder.add({ type, sessionKey, sessionId: sessionKey, text } as any);
  return { state, recorder, add };
}

it('stores events in order, in batches of a bounded size', async () => {
  const { state, add } = setUp();
  const keys = Array.from({ length: 22_500 }, (_, index) => `s${index}`);
  for (const key of keys) add(key);
  await vi.advanceTimersByTimeAsync(50);
  expect(state.attempts.map(({ events }) => events.length)).toEqual([10_000, 10_000, 2500]);
  expect(state.stored.map(({ sessionKey }) => sessionKey)).toEqual(keys);
});

it('retries a batch unchanged and under the same id, until the store is back', async () => {
  const { state, add } = setUp();
  state.up = false;
  add('first');
  await vi.advanceTimersByTimeAsync(50);
  add('second');
  state.up = true;
  await vi.advanceTimersByTimeAsync(1100);
  expect(state.attempts[1]).toEqual(state.attempts[0]);
  expect(state.stored.map(({ sessionKey }) => sessionKey)).toEqual(['first', 'second']);
});

it('when full, drops the rest of a session but for its end, so that no commit is stored without its launch', async () => {
  const { state, recorder, add } = setUp(1000);
  add('a', 'message', 'x'.repeat(1000));
  add('a', 'speculation.launched');
  await recorder.flush();
  add('a', 'speculation.committed');
  add('b', 'session.started');
  add('a', 'session.ended');
  await recorder.flush();
  expect(state.stored.map(({ type }) => type)).toEqual(['message', 'session.started', 'session.ended']);
  expect(state.dropped).toBe(2);
});

it('closes without waiting for a store that is away', async () => {
  const { state, recorder, add } = setUp();
  state.up = false;
  add('a');
  await recorder.close();
  expect(state.attempts).toHaveLength(1);
  expect(vi.getTimerCount()).toBe(0);
});
