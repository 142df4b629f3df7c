import { isOpaque } from './chat-dialect';
import type { EngineEvent } from './events';
import { isRecord, type Json, type JsonArgs } from './json';
import { parsePolicy } from './policy';
import type { Episode, FinishedCall, HistoryEntry } from './predict';
import { stepsOf, type Recording } from './recording';
import { createRedactor, type Redactor } from './redact';

export const asArguments = (args: Json | undefined): JsonArgs => (isRecord(args) ? args : {});

/** What the predictor learns from a recording. */
export function episodeOf(recording: Recording, redact: Redactor = createRedactor(parsePolicy().redaction)): Episode {
  const history = stepsOf(recording).map(({ role, message, text, pauseMs, calls }): HistoryEntry => {
    if (role === 'user') return { type: 'user', text: redact(text) };
    if (!calls.length) return { type: 'assistant', text: redact(text), thinkMs: pauseMs };
    return {
      type: 'step',
      text: text ? redact(text) : undefined,
      opaque: isOpaque(message),
      thinkMs: pauseMs,
      calls: calls.map(({ tool, args, result }) => ({
        tool,
        args: asArguments(redact(args)),
        result: result === undefined ? undefined : redact(result),
      })),
    };
  });
  return { agent: recording.agent, owner: recording.principal ?? recording.id, history };
}

/** What the predictor learns from one session's stored events. */
export function episodeOfEvents(events: readonly EngineEvent[]): Episode {
  const episode: Episode = { owner: events[0]?.sessionId ?? '', history: [] };
  const { history } = episode;
  const open = new Map<string, FinishedCall>();
  let step: FinishedCall[] = [];
  let quietSince = events[0]?.at ?? 0;
  for (const event of events) {
    const thinkMs = event.at - quietSince;
    if (event.type === 'session.started') {
      episode.agent = event.agent;
      episode.owner = event.principal ?? event.sessionId;
    } else if (event.type === 'message') {
      const text = event.text ?? '';
      history.push(event.role === 'user' ? { type: 'user', text } : { type: 'assistant', text, thinkMs });
      if (event.role === 'user') quietSince = event.at;
    } else if (event.type === 'call.started') {
      if (!open.size) {
        // The model's words and the calls that follow them are one reply.
        const last = history.at(-1);
        if (last?.type === 'assistant') history.pop();
        history.push({
          type: 'step',
          calls: (step = []),
          text: last?.type === 'assistant' ? last.text : undefined,
          thinkMs,
        });
      }
      const call = { tool: event.tool, args: asArguments(event.args) };
      step.push(call);
      open.set(event.callId, call);
    } else if (event.type === 'call.ended') {
      const call = open.get(event.callId);
      if (call) call.result = event.result;
      open.delete(event.callId);
      quietSince = event.at;
    }
  }
  return episode;
}
