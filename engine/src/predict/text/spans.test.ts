import { expect, it } from 'vitest';
import { spansIn, type SpanKind } from './spans';

it.each<[SpanKind, string, string[]]>([
  ['email', 'Write to ada.l@example.org.', ['ada.l@example.org']],
  ['link', 'See https://example.org/a?b=1, or /srv/books.', ['https://example.org/a?b=1', '/srv/books']],
  ['code', '请查BK-301和#A77。', ['BK-301', '#A77']],
  ['quote', `It's called 'Bleak House', or 《荒凉山庄》.`, ['Bleak House', '荒凉山庄']],
  ['title', 'at North Hill Library today', ['North Hill', 'North Hill Library', 'Hill Library']],
  ['title', 'from Leeds to New Mills', ['Leeds', 'New Mills']],
  ['day', 'from March 3rd to the 15th of April, or 5月2日', ['03-03', '04-15', '05-02']],
  ['date', 'on Sept. 9, 2031 or 2031/9/10, not 2031-13-01', ['2031-09-09', '2031-09-10']],
])('finds each %s', (kind, text, values) => {
  expect(spansIn(text, new Set([kind])).map(({ value }) => value)).toEqual(values);
});
