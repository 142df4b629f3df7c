import { expect, it } from 'vitest';
import { contentOf } from './structure';

it.each([
  ['cut JSON, without the value that was cut', '{"a": [1, {"b": "x"}], "id": "BK-30', { a: [1, { b: 'x' }] }],
  ['a number that was cut', '[10, 20, 3', [10, 20]],
  ['JSON Lines', '{"a": 1}\n{"a": 2}', [{ a: 1 }, { a: 2 }]],
  [
    "Python's repr",
    `{'a': None, 'b': (True, "it's"), 'c': 'caf\\xe9\\n'}`,
    { a: null, b: [true, "it's"], c: 'café\n' },
  ],
  [
    'nested YAML',
    "shelf:\n  id: '07'\n  books:\n  - a\n  - b\nopen: 9",
    { shelf: { id: '07', books: ['a', 'b'] }, open: 9 },
  ],
  ['YAML with a folded line', '- note: one\n    two\n  by: Ada', [{ note: 'one two', by: 'Ada' }]],
  [
    'a Markdown list',
    '## Books\n1. **Title**: Emma\n2. **Title**: Kim',
    { items: [{ Title: 'Emma' }, { Title: 'Kim' }] },
  ],
  ['a Markdown table', '| a | b |\r\n|:--|--:|\r\n| x | `y` |', [{ a: 'x', b: 'y' }]],
  ['Chinese fields', '书名：红楼梦\n状态：在馆', { 书名: '红楼梦', 状态: '在馆' }],
  ['one item a line', 'Branches: North Hill\nOld Town\n', ['North Hill', 'Old Town']],
  ['prose as it is', '[Note] The book is in.', '[Note] The book is in.'],
])('reads %s', (_, text, data) => {
  expect(contentOf(text).data).toEqual(data);
});

it('prefers structured content to its text', () => {
  expect(contentOf({ content: [{ type: 'text', text: 'one' }], structuredContent: { n: 1 } }).data).toEqual({ n: 1 });
});

it.each([`{'a': ${'['.repeat(100_000)}`, '- '.repeat(60_000)])('stops at a bounded depth', (text) => {
  expect(JSON.stringify(contentOf(text).data).length).toBeLessThan(200);
});
