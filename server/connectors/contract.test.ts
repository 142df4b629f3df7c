import { declarationOf } from '@forerun/engine';
import { describe, expect, it, vi } from 'vitest';
import { UPSTREAMS } from '../../tests/gateway/upstreams';
import { postgresUrl } from '../../tests/support';

for (const [kind, open] of Object.entries(UPSTREAMS)) {
  describe.skipIf(kind === 'SQL' && !postgresUrl)(`the ${kind} connector`, () => {
    it('suggests that a tool only reads, and grants nothing', async () => {
      const tool = (await open()).running.tools.get('get_order')!;
      expect(tool).toMatchObject({
        suggestsReadOnly: true,
        upstream: 'shop',
        replicaLagMs: 1000,
        binding: expect.any(String),
      });
      expect([tool.readOnly, tool.allowSpeculative]).toEqual([undefined, undefined]);
      expect(declarationOf(tool).schema).toMatchObject({
        properties: { order_id: { type: 'string' } },
        required: ['order_id'],
      });
    });

    it('keeps arguments as data', async () => {
      const { call } = await open();
      for (const order_id of ['../../admin?x=1#y', `'; DROP TABLE pause; --`, 'a\r\nX-Evil: 1', '订单 %2e $1 {x}']) {
        expect(await call('get_order', { order_id })).toMatchObject({ order_id });
      }
    });

    it('refuses a number that has lost digits', async () => {
      await expect((await open()).call('get_order', { order_id: 2 ** 60 })).rejects.toThrow(
        '"order_id" is too large to be exact',
      );
    });

    it('marks a speculation, and only a speculation', async () => {
      const { call } = await open();
      expect(await call('get_order', { order_id: '1' }, { speculative: true })).toMatchObject({ early: true });
      expect(await call('get_order', { order_id: '1' })).toMatchObject({ early: false });
    });

    it('really cancels a discarded speculation', async () => {
      const { call, hang, hanging } = await open();
      await hang();
      const discard = new AbortController();
      const refused = expect(
        call('get_order', { order_id: '1' }, { speculative: true, signal: discard.signal }),
      ).rejects.toThrow();
      await vi.waitFor(async () => expect(await hanging()).toBe(1), 10_000);
      discard.abort();
      await refused;
      await vi.waitFor(async () => expect(await hanging()).toBe(0), 10_000);
    });
  });
}
