// `@forerun/engine/events`: the events, the figures folded from them, and what it takes to read a payload or an error.
// It needs neither Node nor any library, so a browser can load it, and so can a command that must start at once.
export { messageOf } from './errors';
export * from './events';
export * from './figures';
export { isRecord, type Json, type JsonArgs } from './json';
export { assertRuntime } from './runtime';
