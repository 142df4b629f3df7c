import { isRecord } from '@forerun/engine/events';
import { BadLog } from '../problems';
import type { LoggedCall, LoggedMessage } from './types';
import { type Fields, fieldsOf, itemsOf, nameOf, textOf, timeOf } from './values';

const ROLES = new Map<unknown, LoggedMessage['role'] | 'instructions'>([
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['ai', 'assistant'],
  ['model', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
  ['system', 'instructions'],
  ['developer', 'instructions'],
]);
const CALLS = new Set<unknown>(['tool_use', 'tool_call', 'tool-call', 'function_call', 'custom_tool_call']);
const RESULTS = new Set<unknown>([
  'tool_result',
  'tool-result',
  'tool_call_response',
  'function_call_output',
  'custom_tool_call_output',
]);
const REASONING = new Set<unknown>(['thinking', 'redacted_thinking', 'reasoning']);

const roleOf = (item: Fields) => ROLES.get(nameOf(item.role, item.type)?.trim().toLowerCase());

export const isMessage = (item: Fields) =>
  roleOf(item) !== undefined || CALLS.has(item.type) || RESULTS.has(item.type) || REASONING.has(item.type);

export function callOf(entry: Fields): LoggedCall {
  const outer = isRecord(entry.tool_call) ? entry.tool_call : entry;
  const inner = [outer.function, outer.custom].find(isRecord) ?? outer;
  const name = nameOf(inner.name, inner.toolName);
  if (!name) throw new BadLog('a tool call has no name');
  const id = nameOf(outer.call_id, outer.toolCallId, outer.id) ?? '';
  return { id, name, args: textOf(inner.arguments ?? inner.input ?? inner.args) };
}

function partText(part: unknown): string | undefined {
  if (!isRecord(part)) return typeof part === 'string' ? part : undefined;
  const { type = 'text', text, content } = isRecord(part.message_content) ? part.message_content : part;
  const words = text ?? content;
  return typeof words === 'string' && typeof type === 'string' && type.endsWith('text') ? words : undefined;
}

const joinedText = (parts: unknown[]) => parts.flatMap((part) => partText(part) ?? []).join('\n');

/** A result's text blocks are its text. Any other value is its JSON. */
function resultText(value: unknown): string | undefined {
  const isBlock = (part: unknown) => isRecord(part) && /^(input_|output_)?(text|image)$/.test(String(part.type));
  if (Array.isArray(value) && value.length && value.every(isBlock)) return joinedText(value);
  return textOf(isRecord(value) && /^(error-)?(text|json)$/.test(String(value.type)) ? (value.value ?? value) : value);
}

const resultOf = (part: Fields, at: number | undefined): LoggedMessage => ({
  role: 'tool',
  callId: nameOf(part.tool_call_id, part.tool_use_id, part.call_id, part.toolCallId, RESULTS.has(part.type) && part.id),
  text: resultText(part.content ?? part.output ?? part.response ?? part.result),
  at,
});

/**
 * Reads OpenAI chat messages, Responses items, Anthropic blocks, and the GenAI, OpenInference and AI SDK shapes.
 * Instructions, pictures and the tools that a provider runs itself are left out.
 */
export function messagesOf(items: unknown[]): LoggedMessage[] {
  const messages: LoggedMessage[] = [];
  let reasoned = false;
  for (const [index, entry] of items.entries()) {
    if (!isRecord(entry)) throw new BadLog(`message ${index + 1} is not an object`);
    const item = isRecord(entry.message) ? entry.message : entry;
    const at = timeOf(entry.timestamp ?? entry.created_at);
    const role = roleOf(item);
    const last = messages.at(-1);
    if (RESULTS.has(item.type)) messages.push(resultOf(item, at));
    else if (REASONING.has(item.type)) reasoned = true;
    else if (CALLS.has(item.type)) {
      if (last?.role === 'assistant') (last.calls ??= []).push(callOf(item));
      else messages.push({ role: 'assistant', calls: [callOf(item)], at });
    } else if (role === undefined && (item.role !== undefined || item.type === undefined)) {
      throw new BadLog(
        `message ${index + 1} has ${item.role ? `the unknown role ${JSON.stringify(item.role).slice(0, 40)}` : 'no role'}`,
      );
    } else if (role && role !== 'instructions') messages.push(...spoken(role, item, at));
    const reply = messages.at(-1);
    if (reasoned && reply?.role === 'assistant') [reply.opaque, reasoned] = [true, false];
  }
  return messages;
}

function spoken(role: LoggedMessage['role'], item: Fields, at: number | undefined): LoggedMessage[] {
  const body = item.parts ?? item.content ?? (item.contents && itemsOf(item.contents));
  const parts: unknown[] = Array.isArray(body) ? body : [body];
  const blocks = parts.filter(isRecord);
  const results = blocks.filter((block) => RESULTS.has(block.type)).map((block) => resultOf(block, at));
  if (role === 'tool') return results.length ? results : [resultOf(item, at)];
  const text = joinedText(parts) || undefined;
  // Anthropic sends results in the user's role. They are no word from the user.
  if (role === 'user') return results.length && !text ? results : [...results, { role, text, at }];
  const calls = [
    ...blocks.filter((block) => CALLS.has(block.type)),
    ...itemsOf(item.tool_calls),
    ...(item.function_call ? [fieldsOf(item.function_call)] : []),
  ].map(callOf);
  const opaque = Boolean(item.reasoning_content) || blocks.some((block) => REASONING.has(block.type)) || undefined;
  return [{ role, text, calls: calls.length ? calls : undefined, opaque, at }];
}

/** The history in a model's request, in any API's form. */
export function requestMessages(request: Fields): LoggedMessage[] {
  const history = request.messages ?? request.input;
  if (typeof request.input === 'string' && history === request.input) return [{ role: 'user', text: request.input }];
  if (!Array.isArray(history)) throw new BadLog('its messages are not a list');
  return messagesOf(history);
}

/** The reply in a model's response, in any API's form. An error has none. */
export function responseMessages(response: Fields): LoggedMessage[] {
  if (Array.isArray(response.choices)) return messagesOf(itemsOf(response.choices).filter(hasMessage).slice(0, 1));
  if (Array.isArray(response.output)) return messagesOf(response.output);
  return isMessage(response) ? messagesOf([response]) : [];
}

const hasMessage = (choice: Fields) => isRecord(choice.message);
