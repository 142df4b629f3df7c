import { expect, test } from 'vitest';
import { script } from '../../../tests/analytics/script';
import { NOON, useStores } from '../../../tests/analytics/store';
import { describeDatabases } from '../../../tests/support';
import { HOUR } from '../stats/range';

describeDatabases('listing sessions', (dialect) => {
  const s = useStores(dialect);

  async function pages(filter: object) {
    const found: string[][] = [];
    let cursor;
    do {
      const page = await s.events.list(s.project, { limit: 50, ...filter, cursor });
      found.push(page.items.map(({ key }) => key));
      cursor = page.nextCursor;
    } while (cursor);
    return found;
  }
  const keys = async (filter: object) => (await pages(filter)).flat();

  test('pages neither skip nor repeat sessions that began together', async () => {
    await s.events.append(
      s.project,
      [...'abcde'].flatMap((key) => script(key).start(NOON)),
    );
    expect(await pages({ limit: 2 })).toEqual([['e', 'd'], ['c', 'b'], ['a']]);
  });

  test('a range finds a session that began long before it', async () => {
    const [long, early, late] = ['long', 'early', 'late'].map((key) => script(key));
    await s.events.append(s.project, [
      ...long.start(NOON - 9 * HOUR),
      ...early.start(NOON - 2 * HOUR),
      ...late.start(NOON + HOUR),
    ]);
    await s.events.append(s.project, long.read(NOON + 5));
    expect(await keys({ from: NOON, to: NOON + HOUR })).toEqual(['long']);
  });

  test('a tool and an outcome must meet in one event', async () => {
    const [a, b] = [script('a'), script('b')];
    await s.events.append(s.project, [
      ...a.commit(NOON, '1', 'stock'),
      ...a.discard(NOON, '2', 'price'),
      ...b.discard(NOON, '3', 'stock'),
    ]);
    expect(await keys({ tool: 'stock' })).toEqual(['b', 'a']);
    expect(await keys({ tool: 'stock', outcome: 'discard:mispredicted' })).toEqual(['b']);
    expect(await keys({ outcome: 'commits' })).toEqual(['a']);
    expect(await keys({ outcome: 'discard:expired' })).toEqual([]);
  });

  test('search ignores case, and has no wildcards', async () => {
    await s.events.append(s.project, [
      ...script('a').say(NOON, 'Über 100% sure'),
      ...script('b').say(NOON, '100 sure'),
    ]);
    expect(await keys({ search: 'üBER' })).toEqual(['a']);
    expect(await keys({ search: '100%' })).toEqual(['a']);
  });

  test('a rare match is reached over several bounded pages', async () => {
    const others = Array.from({ length: 20_100 }, (_, n) => script(`s${n}`).start(NOON + n + 1)).flat();
    await s.events.append(s.project, [...script('rare').start(NOON, { control: true }), ...others]);
    expect(await pages({ control: true })).toEqual([[], ['rare']]);
  });
});
