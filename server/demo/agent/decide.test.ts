import { afterAll, expect, test } from 'vitest';
import { times } from '../dice';
import { JOBS } from '../jobs';
import { openRecords } from '../systems/records';
import { decide } from './decide';
import { rehearse } from './rehearsal';

const records = openRecords();
afterAll(records.close);

const stepsOf = (job, seed) =>
  rehearse(records, job, seed).messages.flatMap(
    ({ tool_calls }) => tool_calls?.map((call) => call.function.name).join('+') ?? [],
  );

test.each(Object.entries(JOBS))('the %s job takes several paths, and uses each of its tools', (_, job) => {
  const runs = times(150, (seed) => stepsOf(job, seed));
  expect(new Set(runs.map(String)).size).toBeGreaterThan(3);
  expect(new Set(runs.flat().flatMap((step) => step.split('+')))).toEqual(new Set(job.tools));
});

test('the credit check asks for litigation and ownership in one reply', () => {
  expect(stepsOf(JOBS.credit, JOBS.credit.showcaseSeed)[1]).toBe('search_litigation+get_ownership');
});

test('a failed call is asked for again, and given up after three attempts', () => {
  const [first] = decide(JOBS.audit, 1, []).calls;
  expect(decide(JOBS.audit, 1, [first, first]).calls).toEqual([first]);
  expect(decide(JOBS.audit, 1, [first, first, first])).toMatchObject({
    calls: [],
    text: expect.stringContaining('get_contract keeps failing'),
  });
});
