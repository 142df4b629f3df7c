// `@forerun/engine/events`: the events and the figures folded from them. It needs no Node, so a browser can load it.
export * from './events';
export * from './figures';
export type { Json, JsonArgs } from './json';
