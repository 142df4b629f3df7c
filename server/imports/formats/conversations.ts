import { isRecord } from '@forerun/engine/events';
import { requestMessages, responseMessages } from './messages';
import { toolsOf } from './tools';
import type { Format, Sink } from './types';
import { type Fields, fieldsOf, itemsOf, nameOf, timeOf } from './values';

/** A batch file or a proxy's log wraps the body once more. */
function bodyOf(value: unknown): Fields {
  const outer = fieldsOf(value);
  return outer.body ? fieldsOf(outer.body) : outer;
}

const isAnthropic = (request: Fields, response: Fields) =>
  response.type === 'message' ||
  itemsOf(request.messages).some(
    ({ content }) => Array.isArray(content) && itemsOf(content).some((block) => block.type === 'tool_use'),
  );

/** Reads a whole conversation, or one request with its response. Undefined if the record is neither. */
export function readConversation(record: Fields, sink: Sink): Format | undefined {
  const request = bodyOf(record.request ?? record);
  const response = bodyOf(record.response ?? (record.object === 'response' ? record : undefined));
  const isResponses = request.messages === undefined;
  if (isResponses && !(request.input && (request.model || response.output))) return undefined;

  const history = requestMessages(request);
  const reply = responseMessages(response);
  const sentAt = timeOf(record.start_time ?? record.startTime ?? record.started_at);
  const answeredAt = timeOf(record.end_time ?? record.endTime ?? record.ended_at);
  // A provider's own `created` counts whole seconds, too coarse to time a tool.
  if (sentAt && answeredAt && reply.length) {
    const news = history.slice(history.findLastIndex(({ role }) => role === 'assistant') + 1);
    for (const message of news) message.at ??= sentAt;
    for (const message of reply) message.at ??= answeredAt;
  }

  const metadata = isRecord(request.metadata) ? request.metadata : {};
  const session = nameOf(record.session_id, record.sessionId, record.conversation_id, metadata.session_id);
  // The id of a record that has a response names the one request, not the conversation.
  const isExchange = record.request !== undefined || record.response !== undefined || isResponses;
  for (const tool of toolsOf(request.tools ?? request.functions)) sink.tool(tool);
  sink.run({
    id: isExchange ? session : nameOf(record.id, session),
    group: nameOf(record.group),
    principal: nameOf(record.principal, record.user_id, record.userId, request.user, metadata.user_id),
    agent: nameOf(record.agent, request.model, response.model),
    messages: [...history, ...reply],
    responseId: isResponses ? nameOf(response.id) : undefined,
    continues: nameOf(request.previous_response_id),
  });
  return isResponses ? 'responses' : isAnthropic(request, response) ? 'anthropic' : 'chat';
}
