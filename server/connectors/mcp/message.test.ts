import { expect, it } from 'vitest';
import { messagesOf, rewrite, withId } from './message';

it('changes an id without rounding a long number', () => {
  const text = '{"id":1,"params":{"n":9007199254740993,"note":"say \\"12345678901234567890\\""}}';
  expect(rewrite(text, (message) => (message.id = 'ours'))).toBe(text.replace('"id":1', '"id":"ours"'));
  expect(withId('{"id":"ours","result":{"n":9007199254740993}}', 'ours', '$&')).toBe(
    '{"id":"$&","result":{"n":9007199254740993}}',
  );
});

it("finds the reply in what Python's json module writes", () => {
  expect(messagesOf('{"id": 7, "result": {"mean": NaN, "low": -Infinity, "note": "NaN"}}').single).toMatchObject({
    id: 7,
    result: { note: 'NaN' },
  });
});

it('finds nothing in a long string that never ends', () => {
  expect(messagesOf(`"${'\\"'.repeat(500_000)}`).messages).toEqual([]);
});
