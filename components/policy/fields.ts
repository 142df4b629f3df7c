const DAY_MS = 86_400_000;

const share = { kind: 'number', max: 1 } as const;
const duration = { kind: 'number', max: DAY_MS } as const;
const amount = { kind: 'number' } as const;
const flag = { kind: 'flag' } as const;
const lines = { kind: 'lines' } as const;

/** How each setting is entered. The server has the last word on what is valid. */
export const FIELDS = {
  threshold: share,
  timeoutMs: duration,
  maxAgeMs: duration,
  replicaLagMs: duration,
  sessionIdleMs: duration,
  system: { kind: 'text' },
  scopes: lines,
  costPerCall: amount,
  maxWastedCallsPerHour: amount,
  maxWastedCostPerHour: amount,
  maxWastedModelCallsPerHour: amount,
  maxWastedTokensPerHour: amount,
  maxInFlightPerUpstream: { kind: 'number', min: 1, step: 1 },
  runAhead: { kind: 'number', max: 16, step: 1 },
  auditShare: share,
  controlShare: share,
  learnOnline: flag,
  capturePayloads: flag,
  secrets: flag,
  keys: lines,
  patterns: lines,
} as const;

export type FieldName = keyof typeof FIELDS;
export type Values = Partial<Record<FieldName, number | string | boolean | string[] | null>>;

export const textOf = (value: Values[FieldName]) => (Array.isArray(value) ? value.join('\n') : String(value ?? ''));

/** An empty field is null, which takes the setting back to its default. */
export function valueOf(name: FieldName, entered: string): Values[FieldName] {
  const text = entered.trim();
  if (!text) return null;
  switch (FIELDS[name].kind) {
    case 'number':
      return Number(text);
    case 'flag':
      return text === 'true';
    case 'lines':
      return text.split(/\s*\n\s*/);
    case 'text':
      return text;
  }
}
