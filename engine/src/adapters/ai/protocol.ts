import type { LanguageModelMiddleware } from 'ai';

// Derived from `ai`, so that they follow whichever of its major versions is installed.
export type ModelCall = Parameters<NonNullable<LanguageModelMiddleware['wrapStream']>>[0];
export type Model = ModelCall['model'];
export type Params = ModelCall['params'];
export type Message = Params['prompt'][number];
export type Generated = Awaited<ReturnType<Model['doGenerate']>>;
export type Streamed = Awaited<ReturnType<Model['doStream']>>;
export type StreamPart = Streamed['stream'] extends ReadableStream<infer Part> ? Part : never;

/** A streamed reply is its `opened` and then its parts. A whole reply is one `generated`. */
export type Chunk =
  StreamPart | { type: 'opened'; result: Omit<Streamed, 'stream'> } | { type: 'generated'; result: Generated };
