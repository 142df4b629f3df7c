import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { BaseMessage } from '@langchain/core/messages';
import type { ChatResult } from '@langchain/core/outputs';
import type { StreamRequest } from '../../index';
import { keyOf, leavesWorkToProvider } from '../shared/keys';
import { fromFirstWord, pushed } from '../shared/streams';
import { saysSomething, type Chunk } from './chunks';
import { apart } from './tools';

type Options = BaseChatModel['ParsedCallOptions'];
type Manager = CallbackManagerForLLMRun | undefined;
type Method = (messages: BaseMessage[], options: Options, manager?: Manager) => unknown;

export type Think = (request: Omit<StreamRequest<BaseMessage, Chunk>, 'dialect'>) => AsyncIterable<Chunk>;

/** The methods in which a provider's client does its work. LangChain's callbacks are around them. */
const METHODS = { result: '_generate', piece: '_streamResponseChunks', event: '_streamChatModelEvents' } as const;

const derive = <Target extends object>(target: Target, overrides: object): Target =>
  Object.assign(Object.create(target) as Target, overrides);

/** Stands in for the run's callbacks in an early call, and keeps what they would have been told. */
const recorderOf = (push: (chunk: Chunk) => void) =>
  new Proxy({} as NonNullable<Manager>, {
    get: (_, method) =>
      typeof method === 'string' && method.startsWith('handle')
        ? async (...args: unknown[]) => push({ type: 'callback', method, args })
        : undefined,
  });

function routeMethod(model: BaseChatModel, type: keyof typeof METHODS, think: Think, bound: unknown) {
  const method: Method = model[METHODS[type]].bind(model);

  async function* ask(messages: BaseMessage[], options: Options, manager: Manager): AsyncIterable<Chunk> {
    const output = method(messages, options, manager);
    for await (const value of type === 'result' ? [output] : (output as AsyncIterable<unknown>)) {
      yield { type, value } as Chunk;
    }
  }

  const askEarly = (messages: BaseMessage[], options: Options) =>
    pushed<Chunk>((push) =>
      apart(async () => {
        for await (const chunk of ask(messages, options, recorderOf(push))) push(chunk);
      }),
    );

  return async function* (messages: BaseMessage[], options: Options, manager: Manager): AsyncIterable<unknown> {
    const { signal, ...settings } = options;
    const sent = model.invocationParams(options) as object;
    // The options also carry the graph's bookkeeping, which changes at each step and is never sent.
    const meant = Object.entries(settings).filter(([key]) => model.callKeys.includes(key));
    const settingsKey = keyOf([type, bound, meant, sent]);
    const chunks = think({
      messages,
      signal,
      settingsKey,
      runAhead: Boolean(settingsKey) && ![settings, sent].some(leavesWorkToProvider),
      ask: (history, { signal, speculative }) =>
        speculative
          ? fromFirstWord(askEarly(history, { ...options, signal }), saysSomething)
          : ask(history, { ...options, signal }, manager),
    });
    const callbacks = manager as Record<string, (...args: unknown[]) => unknown> | undefined;
    for await (const chunk of chunks) {
      if (chunk.type === 'callback') await callbacks?.[chunk.method]?.(...chunk.args);
      else yield chunk.value;
    }
  };
}

/** The same model, with its provider's work going through `think`. `bound` stands for the tools and settings on it. */
export function routeModel<Model extends object>(model: Model, think: Think, bound: unknown[]): Model {
  if ('bound' in model) return derive(model, { bound: routeModel(model.bound as object, think, bound) });
  if (!(METHODS.result in model)) return model;
  const chat = model as unknown as BaseChatModel;
  const generate = routeMethod(chat, 'result', think, bound);
  // LangChain streams only if the model has a method of its own for it.
  const streams = (['piece', 'event'] as const).filter(
    (type) => chat[METHODS[type]] !== BaseChatModel.prototype[METHODS[type]],
  );
  return derive(model, {
    ...Object.fromEntries(streams.map((type) => [METHODS[type], routeMethod(chat, type, think, bound)])),
    async _generate(...given: Parameters<typeof generate>) {
      let result: unknown;
      for await (result of generate(...given));
      return result as ChatResult;
    },
    ...(chat.bindTools && {
      bindTools: (...[tools, settings]: Parameters<NonNullable<BaseChatModel['bindTools']>>) =>
        routeModel(chat.bindTools?.(tools, settings) ?? chat, think, [...bound, settings]),
    }),
  });
}
