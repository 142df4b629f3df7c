import { isRecord } from '@forerun/engine/events';
import { callOf, isMessage, messagesOf, requestMessages, responseMessages } from './messages';
import { toolsOf } from './tools';
import type { LoggedMessage, Sink, Span } from './types';
import { type Fields, itemsOf, nameOf, textOf, unflattened, unquoted } from './values';

/** What every kind of span has, whoever exported it. */
export type SpanFrame = Pick<Span, 'traceId' | 'spanId' | 'parentId' | 'start' | 'end'> & { name: string };

const MODEL_OPERATIONS = new Set<unknown>(['chat', 'text_completion', 'generate_content']);

function kindOf(name: string, attributes: Fields): Span['kind'] {
  const [operation, kind] = [attributes['gen_ai.operation.name'], attributes['openinference.span.kind']];
  if (kind === 'TOOL' || operation === 'execute_tool' || attributes['ai.toolCall.name']) return 'tool';
  if (kind === 'LLM' || MODEL_OPERATIONS.has(operation) || attributes['llm.request.type'] === 'chat') return 'model';
  if (/\.do(Generate|Stream)\b/.test(nameOf(attributes['ai.operationId']) ?? name)) return 'model';
  if (kind === 'AGENT' || operation === 'invoke_agent') return 'agent';
  const namesTool = attributes['gen_ai.tool.name'] && !operation;
  return namesTool || /^(execute_tool|tools\/call) /.test(name) ? 'tool' : 'other';
}

/** Reads the GenAI, OpenInference and AI SDK attributes of one span. */
export function readSpan({ name, ...frame }: SpanFrame, attributes: Fields, sink: Sink) {
  const all = (...keys: string[]) => keys.map((key) => attributes[key]);
  const first = (...keys: string[]) => all(...keys).find((value) => value !== undefined && value !== null);
  const span: Span = {
    ...frame,
    kind: kindOf(name, attributes),
    session: nameOf(...all('gen_ai.conversation.id', 'session.id', 'ai.telemetry.metadata.sessionId')),
    principal: nameOf(...all('user.id', 'enduser.id', 'ai.telemetry.metadata.userId')),
  };
  if (span.kind === 'tool') {
    const spanName = name.replace(/^(execute_tool|tools\/call) /, '');
    span.call = callOf({
      name: nameOf(...all('gen_ai.tool.name', 'tool.name', 'ai.toolCall.name'), spanName),
      id: first('gen_ai.tool.call.id', 'tool.id', 'tool_call.id', 'ai.toolCall.id'),
      args: first('gen_ai.tool.call.arguments', 'ai.toolCall.args', 'input.value', 'tool_arguments'),
    });
    span.result = resultOf(first('gen_ai.tool.call.result', 'ai.toolCall.result', 'output.value', 'tool_response'));
    sink.tool({ name: span.call.name, description: textOf(first('gen_ai.tool.description', 'tool.description')) });
  } else if (span.kind === 'model') {
    span.model = nameOf(...all('gen_ai.request.model', 'llm.model_name', 'ai.model.id', 'gen_ai.response.model'));
    const history = historyOf(attributes);
    const news = history.slice(history.findLastIndex(({ role }) => role === 'assistant') + 1);
    span.messages = [...news, ...replyOf(attributes).filter(({ role }) => role === 'assistant')];
    const listed = first('gen_ai.tool.definitions', 'ai.prompt.tools');
    const flattened = () => ['llm.tools', 'llm.request.functions'].flatMap((key) => unflattened(attributes, key));
    for (const tool of toolsOf(listed ?? flattened())) sink.tool(tool);
  }
  sink.span(span);
}

/** Some exporters write a text result as JSON, in quotes. */
const resultOf = (value: unknown) =>
  textOf(typeof value === 'string' && value.startsWith('"') ? unquoted(value) : value);

const messagesAmong = (items: unknown) =>
  messagesOf(itemsOf(items).filter((item) => isMessage(isRecord(item.message) ? item.message : item)));

function firstFound(...sources: (() => LoggedMessage[])[]): LoggedMessage[] {
  for (const source of sources) {
    const messages = source();
    if (messages.length) return messages;
  }
  return [];
}

function historyOf(attributes: Fields): LoggedMessage[] {
  return firstFound(
    () => messagesAmong(attributes['gen_ai.input.messages'] ?? attributes['ai.prompt.messages']),
    () => messagesAmong(unflattened(attributes, 'llm.input_messages')),
    () => messagesAmong(unflattened(attributes, 'gen_ai.prompt')),
    () => {
      const input = unquoted(attributes['input.value']);
      if (typeof input === 'string') return requestMessages({ input });
      return messagesAmong(isRecord(input) ? (input.messages ?? input.input) : input);
    },
  );
}

function replyOf(attributes: Fields): LoggedMessage[] {
  const [content, tool_calls] = [attributes['ai.response.text'], attributes['ai.response.toolCalls']];
  return firstFound(
    () => messagesAmong(attributes['gen_ai.output.messages']),
    () => messagesAmong(unflattened(attributes, 'llm.output_messages')),
    () => messagesAmong(unflattened(attributes, 'gen_ai.completion')),
    () => (content || tool_calls ? messagesOf([{ role: 'assistant', content, tool_calls }]) : []),
    () => {
      const output = unquoted(attributes['output.value']);
      if (typeof output === 'string') return [{ role: 'assistant', text: output }];
      return isRecord(output) ? responseMessages(output) : messagesAmong(output);
    },
  );
}
