export type * from './api';
export { chatDialect } from './chat-dialect';
export { systemClock, type Clock } from './clock';
export { createEngine } from './engine';
export { episodeOf, episodeOfEvents } from './episode';
export { ForerunError, type ErrorCode } from './errors';
export { digestOf, fingerprint } from './fingerprint';
export { redactEvent } from './payloads';
export {
  parsePolicy,
  policySchema,
  toolPolicySchema,
  toolSettingsSchema,
  type Policy,
  type PolicyInput,
  type ToolPolicy,
} from './policy';
export type { DeclaredRules, Embedder, Episode, Explanation, HistoryEntry, ModelSummary, SavedModel } from './predict';
export {
  stepsOf,
  textOf,
  type ChatMessage,
  type ChatToolCall,
  type RecordedCall,
  type RecordedStep,
  type Recording,
} from './recording';
export { createRedactor, REDACTED, type Redactor } from './redact';
export { overlaps, type Scope } from './scope';
export type { StandardSchema, Tool, ToolContext, ToolSettings } from './tool';
export { declarationOf } from './tools/declaration';
export { resolveSettings, type ResolvedSettings } from './tools/settings';
export { VirtualClock } from './virtual-clock';
export * from './vocabulary';
