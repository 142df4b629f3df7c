import { expect, test, onTestFinished, vi } from 'vitest';
import { parsePolicy } from './policy';
import { createRedactor } from './redact';

const redactorWith = (redaction = {}) => createRedactor(parsePolicy({ redaction }).redaction);
const redact = redactorWith();
const SECRET = 'q9Zr7wLm2Xc4Vb8Nk3Ht';

test.each([
  { user: { password: SECRET } },
  { clientSecret: [SECRET] },
  { headers: { Authorization: `Basic ${SECRET}` } },
  new Map([['x-api-key', SECRET]]),
  `{"access_token": "${SECRET}", "ok": true}`,
  JSON.stringify({ body: JSON.stringify({ api_key: `two words ${SECRET}` }) }),
  `{'token': '${SECRET}'}`,
  `db:\n  password: ${SECRET}`,
  `https://example.com/?apikey=${SECRET}&page=2`,
  `postgres://app:${SECRET}@example.com/db`,
  `send Bearer ${SECRET} with it`,
  `use sk-${SECRET}`,
  `my password is ${SECRET}`,
  `我的密码是${SECRET}，请登录`,
  `-----BEGIN PRIVATE KEY-----\n${SECRET}`,
  `{"password": "cut off in ${SECRET}`,
])('a secret is removed from %j', (value) => {
  const redacted = JSON.stringify(redact(value));
  expect(redacted).not.toContain(SECRET);
  expect(redacted).toContain('[redacted]');
});

test.each([
  { next_page_token: 'abc123', nextToken: 'abc', max_tokens: 5, passenger: 'A', secretary: 'B' },
  'Basic economy fares, and the bearer of the ticket',
  '{"total_tokens": 12, "名称": "螺栓"}',
])('%j is left alone', (value) => {
  expect(redact(value)).toEqual(value);
});

test('JSON in a string is still JSON', () => {
  const text = JSON.stringify({ password: 1234, token: 'a"b', inner: JSON.stringify({ secret: 'x', id: 7 }), id: 8 });
  const { inner, ...outer } = JSON.parse(redact(text));
  expect(outer).toEqual({ password: '[redacted]', token: '[redacted]', id: 8 });
  expect(JSON.parse(inner)).toEqual({ secret: '[redacted]', id: 7 });
});

test("an operator's keys and patterns apply to fields, text and numbers", () => {
  const own = redactorWith({ keys: ['salary'], patterns: ['\\d{11}'] });
  expect(own({ salary: 1, note: 'salary: 2, call 13800000000', phone: 13800000000 })).toEqual({
    salary: '[redacted]',
    note: 'salary: [redacted], call [redacted]',
    phone: '[redacted]',
  });
});

test('a pattern that would backtrack for ever does not', () => {
  expect(redactorWith({ patterns: ['(a+)+$'] })(`${'a'.repeat(5000)}!`)).toHaveLength(5001);
});

test('redacts what a slow pattern had no time to search, and starts afresh on the next value', () => {
  const redact = createRedactor({ secrets: false, keys: [], patterns: ['a.*b|a'] });
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  const masked = redact(`${'a'.repeat(1000)} tail`);
  expect(masked).toMatch(/^(\[redacted\]){2,10}$/);
  expect(redact('😀 a 尾')).toBe('😀 [redacted] 尾');
});

test('refuses a pattern whose counts make it too costly to run', () => {
  expect(() => parsePolicy({ redaction: { patterns: ['\\w{0,1000}\\d'] } })).toThrow('too complex');
});
