import { expect, test } from 'vitest';
import { script } from '../../../tests/analytics/script';
import { NOON, useStores } from '../../../tests/analytics/store';
import { describeDatabases } from '../../../tests/support';
import { HOUR } from '../stats/range';

const around = { from: NOON - HOUR, to: NOON + HOUR };

describeDatabases('storing events', (dialect) => {
  const s = useStores(dialect);
  const figures = async () => (await s.stats.overview(s.project, around)).current.figures;
  const list = async (filter = {}) => (await s.events.list(s.project, { limit: 50, ...filter })).items;

  test('a session spread over batches reads back whole and in order', async () => {
    const a = script('a', { agent: 'shop' });
    const first = [...a.start(NOON, { principal: 'ann' }), ...a.say(NOON, 'Hello'), ...a.launch(NOON + 0.5, 'x')];
    const second = [...a.commit(NOON + 9, 'x'), ...a.read(NOON + 9, { savedMs: 1000 }), ...a.end(NOON + 20)];
    await s.events.append(s.project, first);
    expect(await s.events.get(s.project, 'a')).toMatchObject({ status: 'live', figures: { open: 1 } });
    await s.events.append(s.project, second);

    expect(await s.events.whole(s.project, 'a')).toEqual(
      [...first, ...second].map((event, n) => ({ ...event, seq: n + 1 })),
    );
    expect(await s.events.page(s.project, 'a', 2, 2)).toMatchObject({
      events: [{ seq: 3 }, { seq: 4 }],
      more: true,
      settled: true,
    });
    expect(await list()).toMatchObject([
      {
        key: 'a',
        principal: 'ann',
        agent: 'shop',
        title: 'Hello',
        lastAt: NOON + 20,
        figures: { hitRate: 1, timeSavedMs: 1000 },
      },
    ]);
  });

  test('a retried batch counts once', async () => {
    const events = script('a').read(NOON);
    const append = () => s.events.append(s.project, events, { batchId: 'b' });
    expect((await Promise.all([append(), append()])).sort()).toEqual([false, true]);
    expect((await figures()).calls).toBe(1);
  });

  test('a batch that fails leaves nothing, and can be retried under its id', async () => {
    const a = script('a');
    await expect(
      s.events.append(s.project, [...a.read(NOON), ...script('b').start(NaN)], { batchId: 'b' }),
    ).rejects.toThrow();
    expect(await list()).toEqual([]);
    expect(await s.events.append(s.project, a.read(NOON), { batchId: 'b' })).toBe(true);
  });

  test('sessions that share an id stay apart', async () => {
    const [a, b] = [script('a', { sessionId: 'chat' }), script('b', { sessionId: 'chat' })];
    await s.events.append(s.project, [
      ...a.start(NOON, { principal: 'ann' }),
      ...b.start(NOON + 1, { principal: 'bob' }),
    ]);
    await s.events.append(s.project, [...b.say(NOON + 2, 'from Bob'), ...a.say(NOON + 3, 'from Ann')]);
    expect((await list()).map(({ principal, title }) => [principal, title])).toEqual([
      ['bob', 'from Bob'],
      ['ann', 'from Ann'],
    ]);
    expect(await s.events.keyOf(s.project, { sessionId: 'chat' })).toBe('b');
  });

  test("one project cannot read another's session", async () => {
    await s.events.append(s.project, script('a').start(NOON));
    await expect(s.events.get('other', 'a')).rejects.toThrow('no such session');
    expect(await s.events.keyOf('other', { key: 'a' })).toBeUndefined();
  });

  test.each(['nul\0here', 'half \ud83d', '库存 😀', `'"\\u0000%_?$1`, '*', '__proto__', ''])(
    'the text %j survives in every field',
    async (text) => {
      const a = script(text, { agent: text });
      const miss = { cause: 'outdated-by-write', outdatedBy: { tool: text } };
      const events = [
        ...a.start(NOON, { principal: text }),
        ...a.say(NOON, text),
        ...a.read(NOON, { tool: text, result: { [text]: text }, miss }),
      ];
      for (const event of events) await s.events.append(s.project, [event], { batchId: text + event.type });

      expect(await s.events.whole(s.project, text)).toMatchObject(events);
      expect(await list({ search: text, agent: text, tool: text, outcome: `lostTo:${text}` })).toMatchObject([
        { principal: text },
      ]);
      expect(await s.stats.dimensions(s.project)).toMatchObject({ agents: [text], tools: [text] });
      expect(await s.stats.tools(s.project, { ...around, agent: text })).toMatchObject([
        { tool: text, figures: { calls: 1 }, lostTo: [{ write: text }] },
      ]);
    },
  );

  test('names longer than an index takes are stored', async () => {
    const long = Array.from({ length: 5000 }, (_, n) => String.fromCharCode(0x4e00 + ((n * 7919) % 20_000))).join('');
    await s.events.append(s.project, script(long, { agent: long }).read(NOON, { tool: long }));
    expect(await list({ agent: long, tool: long })).toMatchObject([{ key: long, agent: long }]);
  });

  test('a page holds previews, and a body comes on demand', async () => {
    const result = `${'库'.repeat(199)}😀${'x'.repeat(50_000)}`;
    await s.events.append(s.project, script('a').read(NOON, { result }));
    const [preview] = (await s.events.page(s.project, 'a', 0, 10)).events;
    expect(preview).not.toHaveProperty('result');
    expect(preview.clipped).toEqual({ result: '库'.repeat(199) });
    expect(await s.events.event(s.project, 'a', 1)).toMatchObject({ result });
  });

  test('a commit whose launch was dropped still adds up', async () => {
    await s.events.append(s.project, script('a').commit(NOON, 'x'));
    expect(await figures()).toMatchObject({ launches: 1, commits: 1, open: 0 });
  });

  test('imported runs play, stay out of live lists and dashboards, and go with their import', async () => {
    await s.events.append(s.project, script('i').read(NOON), { importId: 'logs' });
    await s.events.append(s.project, script('live').start(NOON));
    expect((await list()).map(({ key }) => key)).toEqual(['live']);
    expect(await list({ importId: 'logs' })).toMatchObject([{ key: 'i', figures: { calls: 1 } }]);
    expect((await figures()).calls).toBe(0);
    expect(await s.events.removeImport(s.project, 'logs')).toBe(1);
    expect([...(await list({ importId: 'logs' })), ...(await list())].map(({ key }) => key)).toEqual(['live']);
  });

  test("an instance sees the last hour's waste of the others", async () => {
    const waste = (key: string, at: number, instanceId: string) =>
      s.events.append(s.project, script(key).discard(at, 'x', 'paid', { cost: 0.5 }), { instanceId });
    await waste('a', NOON - 1000, 'one');
    await waste('b', NOON - 1000, 'one');
    await waste('c', NOON - 2 * HOUR, 'one');
    await waste('d', NOON - 1000, 'two');
    expect(await s.events.wasteElsewhere(s.project, 'two')).toEqual([{ tool: 'paid', calls: 2, cost: 1, tokens: 0 }]);
  });
});
