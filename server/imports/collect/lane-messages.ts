import type { LoggedCall, LoggedMessage, Span } from '../formats/types';

/** The conversation that one agent loop's spans tell of. */
export function laneMessages(spans: Span[]): LoggedMessage[] {
  return spans.some((span) => span.kind === 'tool') ? fromToolSpans(spans) : fromModelSpans(spans);
}

/** Where only the model is instrumented, each request shows the results of the calls in the reply before it. */
const fromModelSpans = (spans: Span[]) =>
  spans.flatMap(({ messages = [], start, end }) =>
    messages.map((message) => ({ ...message, at: message.role === 'assistant' ? end : start })),
  );

/** The tool spans say what really ran. The model spans add the words, and any payload that those lack. */
function fromToolSpans(spans: Span[]): LoggedMessage[] {
  const sent = spans.flatMap((span) => span.messages ?? []).filter(({ role }) => role === 'tool');
  const results = new Map(sent.map(({ callId, text }) => [callId, text]));
  const messages: LoggedMessage[] = [];
  let asked: LoggedCall[] = [];
  let reply: LoggedMessage | undefined;
  let step: { calls: LoggedCall[]; end: number } | undefined;
  const endReply = () => {
    if (reply) messages.push({ ...reply, calls: undefined });
    reply = undefined;
  };

  for (const { call, result, spanId, start, end, messages: said = [] } of spans) {
    if (!call) {
      endReply();
      messages.push(...said.filter(({ role }) => role === 'user').map((message) => ({ ...message, at: start })));
      reply = { role: 'assistant', ...said.findLast(({ role }) => role === 'assistant'), at: end };
      [asked, step] = [[...(reply.calls ?? [])], undefined];
      continue;
    }
    const index = asked.findIndex((other) => (call.id && other.id ? other.id === call.id : other.name === call.name));
    const [request] = index < 0 ? [] : asked.splice(index, 1);
    // Calls are one step if they overlap. Those of one reply that ran in turn did not wait in parallel.
    if (!step || !(start! < step.end)) {
      step = { calls: [], end: 0 };
      messages.push({ role: 'assistant', text: reply?.text, opaque: reply?.opaque, calls: step.calls, at: start });
      reply = undefined;
    }
    step.calls.push({ id: spanId, name: call.name, args: call.args ?? request?.args });
    step.end = Math.max(step.end, end ?? 0);
    const text = result ?? results.get(call.id || (request?.id ?? ''));
    // In order of their ends, so that the model's next turn is timed from the last.
    const before = messages.findLastIndex((other) => other.role !== 'tool' || !(other.at! > end!));
    messages.splice(before + 1, 0, { role: 'tool', callId: spanId, text, at: end });
  }
  endReply();
  return messages;
}
