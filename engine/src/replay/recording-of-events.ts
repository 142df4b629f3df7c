import type { EngineEvent } from '../events';
import type { ChatMessage, ChatToolCall } from '../recording';
import type { ReplayRecording } from './script';

/** A stored session as a recording, on the time that it would have taken with no speculation. */
export function recordingOfEvents(events: readonly EngineEvent[]): ReplayRecording {
  const messages: ChatMessage[] = [];
  const blindCalls: string[] = [];
  const recording: ReplayRecording = { id: events[0]?.sessionId ?? '', measured: true, messages, blindCalls };
  const open = new Set<string>();
  const savedByCall = new Map<string, number>();
  let asked: ChatToolCall[] = [];
  let savedMs = 0;
  for (const event of events) {
    const timestamp = event.at + savedMs;
    if (event.type === 'session.started') Object.assign(recording, { agent: event.agent, principal: event.principal });
    else if (event.type === 'message') messages.push({ role: event.role, content: event.text ?? '', timestamp });
    else if (event.type === 'step.ended') savedMs += event.savedMs;
    else if (event.type === 'speculation.committed') {
      if (event.kind === 'model') savedMs += event.savedMs;
      else savedByCall.set(event.takenBy, event.savedMs);
    } else if (event.type === 'call.started') {
      if (!open.size) {
        // The model's words and the calls that follow them are one reply.
        const content = messages.at(-1)?.role === 'assistant' ? messages.pop()?.content : null;
        messages.push({ role: 'assistant', content, tool_calls: (asked = []), timestamp });
      }
      open.add(event.callId);
      if (event.args === undefined) blindCalls.push(event.callId);
      asked.push({ id: event.callId, function: { name: event.tool, arguments: JSON.stringify(event.args ?? {}) } });
    } else if (event.type === 'call.ended') {
      open.delete(event.callId);
      const { callId, result = event.error ?? '' } = event;
      const content = typeof result === 'string' ? result : JSON.stringify(result);
      messages.push({
        role: 'tool',
        tool_call_id: callId,
        content,
        timestamp: timestamp + (savedByCall.get(callId) ?? 0),
      });
    }
  }
  return recording;
}
