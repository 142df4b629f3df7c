import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { workOrder } from './factory-data';
import { openRecords } from './records';
import { latencyMs, startServices } from './services';

const records = openRecords();
const services = await startServices(records);
afterAll(() => services.stop().then(records.close));
afterEach(() => (vi.useRealTimers(), services.setMode('normal')));

const { material_id } = workOrder(0).materials[0];
const SHADOW = { 'X-Agent-Speculative': 'true' };

function client() {
  const { token } = services.admit({ seed: 1, speed: 1000 });
  const send = (path: string, headers = {}, init = {}) =>
    fetch(`${services.url}/erp/${path}`, { headers: { authorization: `Bearer ${token}`, ...headers }, ...init });
  const list = (headers = {}) => send(`list_purchase_orders?material_id=${material_id}`, headers);
  const body = JSON.stringify({ material_id, vendor_id: 'VN-410', quantity: 5 });
  return {
    send,
    list,
    count: async (headers = {}) => (await (await list(headers)).json()).purchase_orders.length,
    buy: (headers = {}) => send('create_purchase_order', headers, { method: 'POST', body }),
  };
}

test('a speculative request gets a connection that cannot write', async () => {
  const run = client();
  const before = await run.count();
  expect(await (await run.buy(SHADOW)).text()).toMatch(/readonly database/);
  expect(await run.count()).toBe(before);
});

test('a write is seen by both connections of its own run, and by no other run', async () => {
  const [run, other] = [client(), client()];
  const before = await run.count();
  await run.buy();
  expect([await run.count(), await run.count(SHADOW), await other.count()]).toEqual([before + 1, before + 1, before]);
});

test('refuses an unknown token, bad arguments and an unknown record', async () => {
  const { send, list } = client();
  const responses = [
    list({ authorization: 'Bearer none' }),
    send('get_inventory'),
    send('get_inventory?material_id=x'),
  ];
  expect((await Promise.all(responses)).map(({ status }) => status)).toEqual([401, 400, 404]);
});

test('overloaded, it refuses every prefetch and a quarter of real requests, and recovers within a minute', async () => {
  const { list } = client();
  services.setMode('overloaded');
  expect((await list(SHADOW)).headers.get('retry-after')).toBe('5');
  const real = await Promise.all([list(), list(), list(), list()]);
  expect(real.map(({ status }) => status).toSorted()).toEqual([200, 200, 200, 429]);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_001 });
  expect((await list(SHADOW)).status).toBe(200);
});

test('latencies span 800 to 1,500 ms', () => {
  const all = Array.from({ length: 2000 }, (_, seed) => latencyMs(seed, 'get_inventory', {}));
  expect(Math.min(...all)).toBeGreaterThanOrEqual(800);
  expect(Math.max(...all)).toBeLessThanOrEqual(1500);
  expect(Math.max(...all) - Math.min(...all)).toBeGreaterThan(650);
});
