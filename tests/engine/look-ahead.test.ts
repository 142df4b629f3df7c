import { expect, it } from 'vitest';
import { harness } from './harness';

const parcelOf = (id: string, depots: number) => ({ depots: Array.from({ length: depots }, (_, i) => `D${i}-${id}`) });

/** The depots launched while the model is still on its way to the parcel, for an agent of this pace and breadth. */
async function depotsGuessedEarly(thinkMs: number, depots: number) {
  const handler = async ({ id }, context, usual) => (await usual({ id }, context), parcelOf(id, depots));
  const { engine, clock, call, wait, ofType } = harness({
    policy: { transitions: [], projections: [] },
    tools: { parcel: { handler } },
  });
  const step = (calls) => ({ type: 'step' as const, calls, thinkMs });
  const lessons = Array.from({ length: 60 }, (_, n) => {
    const parcel = parcelOf(`P-${100 + n}`, depots);
    const history = [
      step([{ tool: 'ticket', args: { id: `${100 + n}` }, result: { parcel: `P-${100 + n}` } }]),
      step([{ tool: 'parcel', args: { id: `P-${100 + n}` }, result: parcel }]),
      step(parcel.depots.map((id) => ({ tool: 'depot', args: { id }, result: { open: true } }))),
    ];
    return { owner: `owner-${n}`, history };
  });
  await clock.run(engine.learnEpisodes(lessons));

  await call('ticket', '500');
  await wait(1400);
  const [parcel, ...later] = ofType('speculation.launched');
  expect(parcel).toMatchObject({ tool: 'parcel', args: { id: 'P-500' } });
  for (const launch of later) expect(launch).toMatchObject({ tool: 'depot', parentId: parcel.speculationId });
  return later.length;
}

it('builds on a speculative result where the model is quicker than the next tool', async () => {
  expect(await depotsGuessedEarly(600, 1)).toBe(1);
});

it('builds on it where the next step has more calls than the thinking could hide', async () => {
  expect(await depotsGuessedEarly(1500, 4)).toBe(2);
});

it('waits for it to come true where there is time to spare', async () => {
  expect(await depotsGuessedEarly(1500, 1)).toBe(0);
});
