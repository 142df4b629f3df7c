import type { Inputs, Outputs } from '@/components/api';

export const KINDS = ['http', 'openapi', 'sql', 'mcp'] as const;
export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
export const PLACES = ['path', 'query', 'header', 'body', 'whole-body'] as const;

export interface ParameterDraft {
  name: string;
  required: boolean;
  schema: Record<string, unknown>;
  in?: (typeof PLACES)[number];
}

export interface ToolDraft {
  name: string;
  description: string;
  parameters: ParameterDraft[];
  method?: (typeof METHODS)[number];
  path?: string;
  statement?: string;
}

/** A connector as the form holds it. Fields that the form does not show ride along unchanged. */
export interface Draft {
  kind: (typeof KINDS)[number];
  name: string;
  prefix: string;
  url: string;
  replicaUrl?: string;
  /** The password's secret for SQL, else the header's. */
  secret?: string;
  auth?: { header: string };
  shared?: boolean;
  tools: ToolDraft[];
}

export const newTool = (kind: Draft['kind']): ToolDraft => ({
  name: '',
  description: '',
  parameters: [],
  ...(kind === 'sql' ? { statement: '' } : { method: 'GET', path: '' }),
});

export const newDraft = (kind: Draft['kind'], name = ''): Draft => ({
  kind,
  name,
  prefix: '',
  url: '',
  tools: kind === 'http' || kind === 'sql' ? [newTool(kind)] : [],
});

export const draftOf = (definition: Outputs['connectors']['definition']['definition']): Draft => ({
  tools: [],
  ...definition,
  secret: definition.kind === 'sql' ? definition.secret : definition.auth?.secret,
});

export function definitionOf({ kind, secret, auth, replicaUrl, tools, ...rest }: Draft) {
  const credentials = secret ? (kind === 'sql' ? { secret } : { auth: { ...auth, secret } }) : {};
  const served = kind === 'mcp' ? {} : { tools, replicaUrl: replicaUrl || undefined };
  return {
    ...rest,
    ...credentials,
    ...served,
    kind: kind === 'openapi' ? 'http' : kind,
  } as Inputs['connectors']['save']['definition'];
}

/** `items` with one changed, or with it gone. */
export const replaced = <Item>(items: Item[], index: number, change?: Partial<Item>): Item[] =>
  items.flatMap((item, at) => (at !== index ? [item] : change ? [{ ...item, ...change }] : []));
