import { expect, it } from 'vitest';
import { harness } from './harness';

const LEARNING = { transitions: [], projections: [], learnOnline: true };

// An even instalment is always cut at the same point of the habit: after a ticket, or after its parcel.
it.each([
  { learnEveryCalls: 16, callsBefore: 0 },
  { learnEveryCalls: 16, callsBefore: 1 },
  { learnEveryCalls: 7, callsBefore: 0 },
])('keeps to a habit that never fails, wherever its session is cut: %o', async ({ learnEveryCalls, callsBefore }) => {
  const { engine, call, wait, ofType } = harness({ policy: LEARNING });
  const session = engine.session({ principal: 'first', learnEveryCalls });
  if (callsBefore) await call('parcel', 'P-99', session);
  const missed = [];
  for (let n = 0; n < 100; n++) {
    await wait(1500);
    await call('ticket', `${100 + n}`, session);
    await wait(1500);
    await call('parcel', `P-${100 + n}`, session);
    if (!ofType('call.ended').at(-1).speculationId) missed.push(n);
  }
  // It takes up the habit within two instalments of 16, and never drops it again.
  expect(missed.length).toBeLessThanOrEqual(16);
  expect(missed).toEqual([...missed.keys()]);
});

it('has learned as much of a session in instalments as of one that is whole', async () => {
  async function countsAfter(learnEveryCalls: number) {
    const { engine, clock, call } = harness({ policy: LEARNING });
    const session = engine.session({ principal: 'first', learnEveryCalls });
    for (let n = 0; n < 8; n++) {
      await call('ticket', `${100 + n}`, session);
      await call('parcel', `P-${100 + n}`, session);
      await call('depot', `D-P-${100 + n}`, session);
    }
    await clock.run(session.end());
    await clock.run(engine.flush());
    const { transitions, projections } = engine.describeModel();
    return [...transitions, ...projections].map(({ probability, share, ...counted }) => counted);
  }
  const whole = await countsAfter(1000);
  expect(whole).toContainEqual({ from: 'ticket', to: 'parcel', count: 8, declared: false });
  for (const size of [1, 4, 5, 24]) expect(await countsAfter(size)).toEqual(whole);
});
