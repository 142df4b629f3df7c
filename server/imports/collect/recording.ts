import type { ChatMessage } from '@forerun/engine';
import type { ReplayRecording } from '@forerun/engine/replay';
import type { LoggedMessage, Run } from '../formats/types';

/** A run as the engine reads it. Every call gets an id of its own; a result with none answers the oldest open call. */
export function recordingOf({ messages: logged, ...run }: Run & { id: string }): ReplayRecording {
  const blindCalls: string[] = [];
  let open: { loggedId: string; id: string }[] = [];
  let count = 0;

  function convert({ role, text, calls, callId, opaque, at: timestamp }: LoggedMessage): ChatMessage[] {
    if (role === 'tool') {
      const index = open.findIndex(({ loggedId }) => !callId || !loggedId || loggedId === callId);
      const [answered] = index < 0 ? [] : open.splice(index, 1);
      return answered && (text !== undefined || timestamp)
        ? [{ role, tool_call_id: answered.id, content: text ?? '', timestamp }]
        : [];
    }
    if (calls) open = [];
    const tool_calls = calls?.map(({ id: loggedId, name, args }) => {
      const id = `call_${++count}`;
      open.push({ loggedId, id });
      if (args === undefined) blindCalls.push(id);
      return { id, type: 'function', function: { name, arguments: args } };
    });
    return [{ role, content: text ?? null, tool_calls, timestamp, ...(opaque && { reasoning: true }) }];
  }
  return { ...run, messages: logged.flatMap(convert), blindCalls };
}
