import { JSONPathEnvironment } from 'json-p3';
import { RE2JS } from 're2js';
import { z } from 'zod';
import { ForerunError, messageOf } from './errors';

const DAY_MS = 86_400_000;
/** Each character of a text may cost a step for each instruction of the compiled pattern. */
const MAX_PATTERN_STEPS = 1000;
const share = z.number().min(0).max(1);
const durationMs = z.number().min(0).max(DAY_MS);
const amount = z.number().min(0);
const name = z.string().min(1).max(256);

const accepts = (parse: (text: string) => unknown) =>
  z
    .string()
    .min(1)
    .max(1000)
    .superRefine((text, context) => {
      try {
        parse(text);
      } catch (error) {
        context.addIssue({ code: 'custom', message: messageOf(error) });
      }
    });

/** A backtracking regular expression can hang the process, so paths may use none, and patterns are RE2's. */
const jsonPaths = new JSONPathEnvironment();
for (const regexFunction of ['match', 'search']) jsonPaths.functionRegister.delete(regexFunction);

const jsonPath = accepts((path) => jsonPaths.compile(path));
const pattern = accepts((source) => {
  const compiled = RE2JS.compile(source);
  if (compiled.matches('')) throw new Error('the pattern matches empty text');
  if (compiled.programSize() > MAX_PATTERN_STEPS) {
    throw new Error('the pattern is too complex: use + or * in place of large counts, or split it');
  }
});

const scopeTemplate = z
  .string()
  .max(256)
  .regex(/^(?:[^{}]|\{[^{}]+\})+$/, 'a scope looks like order:{order_id}');

export const toolSettingsSchema = z
  .object({
    readOnly: z.boolean(),
    allowSpeculative: z.boolean(),
    threshold: share,
    timeoutMs: durationMs,
    maxAgeMs: durationMs,
    replicaLagMs: durationMs,
    system: name,
    scopes: z.array(scopeTemplate).max(20),
    costPerCall: amount,
    maxWastedCallsPerHour: amount,
    maxWastedCostPerHour: amount,
    auditShare: share,
  })
  .partial();

export const toolPolicySchema = z.strictObject({
  ...toolSettingsSchema.shape,
  /** The tool's identity when it was permitted. Under any other, `true` in either flag has no effect. */
  grantedFor: z.string().optional(),
});

export const policySchema = z.strictObject({
  /** The stop switch. */
  stopped: z.boolean().default(false),
  threshold: share.default(0.75),
  timeoutMs: durationMs.default(3000),
  maxAgeMs: durationMs.default(10_000),
  learnOnline: z.boolean().default(true),
  /** The most unclaimed speculations at one upstream, over all sessions. Load lowers it. */
  maxInFlightPerUpstream: z.int().min(1).default(64),
  /** Budgets for all tools together. */
  maxWastedCallsPerHour: amount.optional(),
  maxWastedCostPerHour: amount.optional(),
  auditShare: share.default(0),
  /** The share of sessions that run without speculation, to measure the gain against. */
  controlShare: share.default(0),
  sessionIdleMs: durationMs.min(1).default(30 * 60_000),
  /** How many of the model's turns may run ahead of the real one. */
  runAhead: z.int().min(0).max(16).default(0),
  maxWastedModelCallsPerHour: amount.optional(),
  maxWastedTokensPerHour: amount.optional(),
  /** Off, events carry no arguments, results or text. */
  capturePayloads: z.boolean().default(true),
  redaction: z
    .strictObject({
      /** Passwords, keys and tokens, by their field's name or their shape. */
      secrets: z.boolean().default(true),
      keys: z.array(name).max(200).default([]),
      patterns: z.array(pattern).max(50).default([]),
    })
    .prefault({}),
  transitions: z
    .array(z.strictObject({ from: name, to: name, probability: share }))
    .max(5000)
    .default([]),
  projections: z
    .array(z.strictObject({ tool: name, argument: name, from: name, path: jsonPath }))
    .max(5000)
    .default([]),
  tools: z.record(name, toolPolicySchema).default({}),
});

export type Policy = z.output<typeof policySchema>;
export type PolicyInput = z.input<typeof policySchema>;
export type ToolPolicy = z.output<typeof toolPolicySchema>;

/** Fills in the defaults, or says what is wrong. */
export function parsePolicy(input: unknown = {}): Policy {
  const parsed = policySchema.safeParse(input);
  if (!parsed.success) throw new ForerunError('invalid-policy', `Invalid policy:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
