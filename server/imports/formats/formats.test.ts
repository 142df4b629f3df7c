import { scriptOf } from '@forerun/engine/replay';
import { describe, expect, it } from 'vitest';
import { Logs } from '../logs';
import { readRecord } from './index';
import { timeOf } from './values';

function scriptsOf(...records: any[]) {
  const logs = new Logs();
  for (const record of records) expect(readRecord(record, logs, expect.unreachable)).toBeDefined();
  return [...logs.recordings()].map((recording) => scriptOf(recording, { trustTimestamps: false }));
}

const toldBy = (...records: any[]) =>
  scriptsOf(...records).map(({ steps }) =>
    steps.map(({ role, text, calls }) => [role, text, ...calls.map(({ tool, args, result }) => [tool, args, result])]),
  );

const STORY = [
  ['user', '天气 in Oslo?'],
  ['assistant', '', ['weather', { city: 'Oslo' }, 'Snow']],
  ['assistant', 'It snows.'],
];
const args = '{"city":"Oslo"}';
const user = { role: 'user', content: '天气 in Oslo?' };
const reply = { role: 'assistant', content: 'It snows.' };
const chatCall = {
  role: 'assistant',
  content: null,
  tool_calls: [{ id: 'k', function: { name: 'weather', arguments: args } }],
};
const chatResult = { role: 'tool', tool_call_id: 'k', content: 'Snow' };
const use = { role: 'assistant', content: [{ type: 'tool_use', id: 'k', name: 'weather', input: { city: 'Oslo' } }] };
const used = {
  role: 'user',
  content: [{ type: 'tool_result', tool_use_id: 'k', content: [{ type: 'text', text: 'Snow' }] }],
};
const item = { type: 'function_call', call_id: 'k', name: 'weather', arguments: args };
const output = { type: 'function_call_output', call_id: 'k', output: 'Snow' };

describe.each(
  Object.entries({
    chat: [
      {
        request: { messages: [{ role: 'system', content: 'Be brief' }, user] },
        response: { choices: [{ message: chatCall }] },
      },
      { request: { messages: [user, chatCall, chatResult] }, response: { choices: [{ message: reply }] } },
    ],
    Anthropic: [
      { request: { messages: [user] }, response: { type: 'message', ...use } },
      { request: { messages: [user, use, used] }, response: { type: 'message', ...reply } },
    ],
    Responses: [
      { request: { input: user.content }, response: { output: [item] } },
      { request: { input: [user, { role: 'assistant', content: '' }, item, output] }, response: { output: [reply] } },
    ],
    'stateful Responses': [
      { request: { input: [user] }, response: { id: 'r1', output: [item] } },
      { request: { input: [output], previous_response_id: 'r1' }, response: { id: 'r2', output: [reply] } },
    ],
  }),
)('%s requests', (_, exchanges) => {
  it('become one conversation', () => expect(toldBy(...exchanges)).toEqual([STORY]));
  it('may come newest first, and twice', () =>
    expect(toldBy(...exchanges.toReversed(), ...exchanges)).toEqual([STORY]));
});

it('counts a call once when the host reformats it, or drops the start of the history', () => {
  const id = 'call_0123456789abcdef';
  const ask = (text: string) => ({ ...chatCall, tool_calls: [{ id, function: { name: 'weather', arguments: text } }] });
  const first = { request: { messages: [user] }, response: { choices: [{ message: ask(args) }] } };
  const rest = [
    { ...ask('{ "city": "Oslo" }'), content: ' ' },
    { ...chatResult, tool_call_id: id },
  ];
  for (const messages of [[user, ...rest], rest, [{ role: 'user', content: 'A summary' }, ...rest]]) {
    expect(toldBy(first, { request: { messages }, response: { choices: [{ message: reply }] } })).toEqual([STORY]);
  }
});

const START = 1_780_000_000_000;
const span = (span_id: string, from: number, to: number, attributes: object, parent_span_id?: string) => ({
  trace_id: 't',
  span_id,
  parent_span_id,
  start_time: (START + from) * 1e6,
  end_time: (START + to) * 1e6,
  attributes,
});
const parts = (role: string, part: object) => JSON.stringify([{ role, parts: [part] }]);
const chat = { 'gen_ai.operation.name': 'chat' };
const tool = (name: string) => ({ 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name });

const conventions = {
  GenAI: [
    { ...chat, 'gen_ai.input.messages': parts('user', { type: 'text', content: user.content }) },
    { ...tool('weather'), 'gen_ai.tool.call.arguments': args, 'gen_ai.tool.call.result': 'Snow' },
    { ...chat, 'gen_ai.output.messages': parts('assistant', { type: 'text', content: reply.content }) },
  ],
  OpenInference: [
    {
      'openinference.span.kind': 'LLM',
      'llm.input_messages.0.message.role': 'user',
      'llm.input_messages.0.message.content': user.content,
    },
    { 'openinference.span.kind': 'TOOL', 'tool.name': 'weather', 'input.value': args, 'output.value': 'Snow' },
    { 'openinference.span.kind': 'LLM', 'output.value': JSON.stringify({ choices: [{ message: reply }] }) },
  ],
  'AI SDK': [
    { 'ai.operationId': 'ai.streamText.doStream', 'ai.prompt.messages': JSON.stringify([user]) },
    { 'ai.toolCall.name': 'weather', 'ai.toolCall.args': args, 'ai.toolCall.result': '"Snow"' },
    { 'ai.operationId': 'ai.streamText.doStream', 'ai.response.text': reply.content },
  ],
};
const spansOf = ([first, call, last]: object[]) => [
  span('c', 2700, 4000, last!),
  span('a', 0, 2000, first!),
  span('b', 2000, 2700, call!),
];

describe('spans', () => {
  it.each(Object.entries(conventions))(
    'with %s attributes give the words, the call and its timings',
    (_, attributes) => {
      expect(toldBy(...spansOf(attributes))).toEqual([STORY]);
      const [{ steps }] = scriptsOf(...spansOf(attributes)) as any;
      expect([steps[1].pauseMs, steps[1].calls[0].durationMs, steps[2].pauseMs].map(Math.round)).toEqual([
        2000, 700, 1300,
      ]);
    },
  );

  it('read the same as OTLP JSON', () => {
    const spans = spansOf(conventions.GenAI).map(({ span_id, start_time, end_time, attributes }) => ({
      traceId: 't',
      spanId: span_id,
      startTimeUnixNano: `${start_time}`,
      endTimeUnixNano: `${end_time}`,
      attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
    }));
    expect(toldBy({ resourceSpans: [{ scopeSpans: [{ spans }] }] })).toEqual([STORY]);
  });

  it('count a call once when an MCP span nests inside it', () => {
    const inner = { ...span('m', 2100, 2600, {}, 'b'), name: 'tools/call weather' };
    expect(toldBy(...spansOf(conventions.GenAI), inner)).toEqual([STORY]);
  });

  it('make one step of calls that overlap, and two of calls in turn', () => {
    const [script] = scriptsOf(
      span('a', 0, 900, tool('a')),
      span('b', 5, 300, tool('b')),
      span('c', 901, 950, tool('c')),
    );
    expect(script!.steps.map((step) => step.calls.map((call) => call.tool))).toEqual([['a', 'b'], ['c']]);
    expect(script!.steps[0]!.calls.every((call) => call.blind)).toBe(true);
  });

  it("give an agent inside a tool a run of its own, and join a conversation's traces", () => {
    const session = { 'gen_ai.conversation.id': 'talk' };
    const scripts = scriptsOf(
      span('ask', 0, 900, { ...tool('ask'), ...session }),
      span('inner', 100, 200, tool('add'), 'ask'),
      { ...span('later', 5000, 5100, { ...tool('log'), ...session }), trace_id: 'u' },
    );
    expect(scripts.map(({ id, steps }) => [id, steps.map((step) => step.calls[0]!.tool)])).toEqual([
      ['talk', ['ask', 'log']],
      ['talk/ask', ['add']],
    ]);
  });
});

describe('Langfuse', () => {
  const observation = (id: string, type: string, input: unknown, out: unknown) => ({
    id,
    type,
    name: 'weather',
    startTime: `2026-03-02T08:00:0${id}.000Z`,
    endTime: `2026-03-02T08:00:0${id}.900Z`,
    input: JSON.stringify(input),
    output: out,
  });
  const first = observation('1', 'GENERATION', [user], chatCall);
  const last = observation('3', 'GENERATION', { messages: [user, chatCall, chatResult] }, reply);

  it('reads a trace with its observations', () => {
    const observations = [first, observation('2', 'TOOL', { city: 'Oslo' }, 'Snow'), last];
    expect(toldBy({ trace: { id: 't' }, observations })).toEqual([STORY]);
  });

  it('finds the calls in the generations where no tool was traced', () => {
    expect(toldBy({ ...last, traceId: 't' }, { ...first, traceId: 't' })).toEqual([STORY]);
  });
});

it('keeps different runs that share an id', () => {
  expect(scriptsOf({ id: 1, messages: [user] }, { id: 1, messages: [reply] }).map(({ id }) => id)).toEqual([
    '1',
    expect.stringMatching(/^1~/),
  ]);
});

it.each(
  [
    '2026-03-02T08:00:00.5',
    '2026-03-02 09:00:00.500000+01:00',
    1_772_438_400.5,
    1_772_438_400_500,
    '1772438400500000000',
    [1_772_438_400, 5e8],
  ].map((time) => [time]),
)('reads the time %j', (time) => expect(timeOf(time)).toBeCloseTo(Date.UTC(2026, 2, 2, 8, 0, 0, 500)));
