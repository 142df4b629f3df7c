import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import { AIMessageChunk, type AIMessage, type UsageMetadata } from '@langchain/core/messages';
import type { ChatGenerationChunk, ChatResult } from '@langchain/core/outputs';
import type { Reply } from '../shared/reply';

/** A chat model answers in one of three ways, by who is listening. An early call's callbacks wait among its chunks. */
export type Chunk =
  | { type: 'result'; value: ChatResult }
  | { type: 'piece'; value: ChatGenerationChunk }
  | { type: 'event'; value: ChatModelStreamEvent }
  | { type: 'callback'; method: string; args: unknown[] };

type CallFields = Partial<Record<'id' | 'name' | 'args', string>>;

/** The part of the reply that a chunk adds. */
export function messageOf(chunk: Chunk): AIMessage | AIMessageChunk | undefined {
  if (chunk.type === 'result') return chunk.value.generations[0]?.message as AIMessage;
  if (chunk.type === 'piece') return chunk.value.message as AIMessageChunk;
  if (chunk.type !== 'event') return undefined;
  const event = chunk.value;
  if (event.event === 'message-finish') {
    return new AIMessageChunk({ content: [], usage_metadata: event.usage as UsageMetadata });
  }
  if (event.event !== 'content-block-finish') return undefined;
  const { content: block, index } = event;
  const { id, name, args } = block as CallFields;
  const calls = block.type === 'tool_call' ? [{ id, name, index, args: JSON.stringify(args) }] : [];
  return new AIMessageChunk({ content: [block], tool_call_chunks: calls });
}

export function saysSomething(chunk: Chunk): boolean {
  if (chunk.type !== 'piece')
    return chunk.type === 'event' ? chunk.value.event !== 'message-start' : chunk.type === 'result';
  const { content, tool_call_chunks } = chunk.value.message as AIMessageChunk;
  return Boolean(content.length || tool_call_chunks?.length);
}

/** Tells `reply` of the text and the calls as they stream. */
export function followerOf(reply: Reply): (chunk: Chunk) => void {
  const ids = new Map<number | undefined, string>();
  const callPiece = (index: number | undefined, { id, name, args }: CallFields) => {
    if (id) ids.set(index, id);
    if (id && name) reply.callStarted(id, name);
    reply.callGrew(ids.get(index) ?? '', args ?? '');
  };
  return (chunk) => {
    if (chunk.type === 'piece') {
      reply.text(chunk.value.text);
      for (const call of (chunk.value.message as AIMessageChunk).tool_call_chunks ?? []) callPiece(call.index, call);
    }
    const event = chunk.type === 'event' ? chunk.value : undefined;
    if (event?.event === 'content-block-start' && event.content.type === 'tool_call_chunk') {
      callPiece(event.index, event.content);
    } else if (event?.event === 'content-block-delta') {
      const { delta, index } = event;
      if (delta.type === 'text-delta') reply.text(delta.text);
      if (delta.type === 'tool-call-delta') callPiece(index, delta);
    } else if (event?.event === 'content-block-finish' && event.content.type === 'tool_call') {
      const { id = '', name = '', args } = event.content as CallFields;
      reply.callEnded(id, name, args);
    }
  };
}
