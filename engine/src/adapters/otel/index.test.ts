import { SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { beforeEach, expect, test, vi } from 'vitest';
import { createEngine } from '../../index';
import { withTracing, type TracingOptions } from './index';

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
const host = trace.getTracer('host');
const spans = (name: string) => exporter.getFinishedSpans().filter((span) => span.name === name);
beforeEach(() => exporter.reset());

function setUp(options?: TracingOptions) {
  const read = { readOnly: true, allowSpeculative: true };
  const inputSchema = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
  const stock = vi.fn(async () => 'plenty');
  const engine = createEngine({
    tools: [
      {
        name: 'order',
        ...read,
        handler: async () => (host.startSpan('GET /order').end(), { item: 'I-1', password: 'hunter2hunter2' }),
      },
      { name: 'stock', ...read, inputSchema, handler: stock },
      { name: 'pay', handler: () => Promise.reject(new RangeError('card 4111 was refused')) },
    ],
    policy: {
      transitions: [{ from: 'order', to: 'stock', probability: 0.99 }],
      projections: [{ tool: 'stock', argument: 'id', from: 'order', path: '$.item' }],
    },
  });
  const traced = withTracing(engine, options);

  /** One request of the host's: a look-up, a pause in which the guess is launched, then `next`. */
  const request = (principal: string, next: string) =>
    host.startActiveSpan(`request ${principal}`, async (span) => {
      const session = traced.session({ id: 'chat', principal });
      await session.call('order', { no: 7 });
      await vi.waitFor(() => expect(stock).toHaveBeenCalledWith({ id: 'I-1' }, expect.objectContaining({ principal })));
      await session.call('stock', { id: next }, { callId: 'second' });
      await session.end();
      await traced.flush();
      span.end();
      return span.spanContext();
    });
  return { traced, request };
}

test("a hit is two linked spans of different kinds, under the host's span", async () => {
  const parent = await setUp().request('ann', 'I-1');
  const [[call], [guess], [order]] = ['execute_tool stock', 'speculate_tool stock', 'execute_tool order'].map(spans);

  expect([call.kind, guess.kind]).toEqual([SpanKind.INTERNAL, SpanKind.PRODUCER]);
  expect([call, guess].map((span) => span.parentSpanContext?.spanId)).toEqual([parent.spanId, parent.spanId]);
  expect(guess.links.map((link) => link.context)).toEqual([call.spanContext()]);
  expect(call.links.map((link) => link.context)).toEqual([guess.spanContext()]);
  expect(call.attributes).toEqual({
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': 'stock',
    'gen_ai.tool.call.id': 'second',
    'gen_ai.conversation.id': 'chat',
    'forerun.read_only': true,
    'forerun.hit': true,
  });
  expect(guess.attributes['forerun.speculation.outcome']).toBe('committed-ready');
  expect(Math.abs(guess.startTime[0] - call.startTime[0])).toBeLessThan(60);
  expect(spans('GET /order')[0].parentSpanContext?.spanId).toBe(order.spanContext().spanId);
});

test('a discard has its reason and no link', async () => {
  await setUp().request('ann', 'I-2');
  expect(spans('speculate_tool stock')[0]).toMatchObject({
    links: [],
    attributes: { 'forerun.speculation.outcome': 'discarded', 'forerun.discard.reason': expect.any(String) },
  });
  expect(spans('execute_tool stock')[0].attributes).toMatchObject({
    'forerun.hit': false,
    'forerun.miss.cause': 'wrong-arguments',
  });
});

test('sessions of one id that run together keep to their own traces', async () => {
  const { request } = setUp();
  const parents = await Promise.all([request('ann', 'I-1'), request('bob', 'I-1')]);
  for (const { traceId } of parents) {
    const own = spans('speculate_tool stock').filter((span) => span.spanContext().traceId === traceId);
    expect(own.map((span) => span.links[0].context.traceId)).toEqual([traceId]);
  }
});

test('payloads are opt-in, and redacted', async () => {
  await setUp({ capturePayloads: true }).request('ann', 'I-1');
  const { attributes } = spans('execute_tool order')[0];
  expect(attributes['gen_ai.tool.call.arguments']).toBe('{"no":7}');
  expect(attributes['gen_ai.tool.call.result']).toContain('I-1');
  expect(attributes['gen_ai.tool.call.result']).not.toContain('hunter2');
});

test('a failure is thrown as it came, and its span ends without its message', async () => {
  const { traced } = setUp();
  const session = traced.session();
  await expect(session.call('pay')).rejects.toThrow('card 4111');
  await expect(session.call('unknown')).rejects.toThrow();
  const [span] = spans('execute_tool pay');
  expect(span.status).toEqual({ code: SpanStatusCode.ERROR });
  expect(span.attributes['error.type']).toBe('RangeError');
  expect(spans('execute_tool unknown')).toHaveLength(1);
});

test('a session is the same until it ends, and a call after the end still has its span', async () => {
  const { traced } = setUp();
  const session = traced.session({ id: 'a' });
  expect(traced.session({ id: 'a' })).toBe(session);
  await session.end();
  await traced.flush();
  expect(session.ended).toBe(true);
  await session.call('stock', { id: 'late' });
  expect(spans('execute_tool stock')).toHaveLength(1);
});
