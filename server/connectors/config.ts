import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { ToolSettings } from '@forerun/engine';
import { messageOf } from '@forerun/engine/events';
import { z } from 'zod';
import { ServerError } from '../errors';
import { MAX_TOOLS } from './connector';
import { fileDefinitionSchema, type Definition, type FileDefinition } from './definition';
import { readOpenApi } from './openapi/document';
import { Secrets, secretsSchema } from './secrets';
import { parseYaml } from './yaml';

const configSchema = z.strictObject({
  secrets: secretsSchema.nullish(),
  connectors: z.array(fileDefinitionSchema).nullish(),
});

export interface ConfiguredConnector {
  projectId: string;
  definition: Definition;
  /** What the file declares for each tool, by its name without the prefix. */
  settings: Record<string, ToolSettings>;
}

export interface Config {
  secrets: Secrets;
  connectors: ConfiguredConnector[];
  /** Where the file lies. Its paths and commands start from here. */
  folder: string;
}

const invalid = (message: string) => new ServerError('BAD_REQUEST', message);

async function readText(path: string): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  } catch (error) {
    throw invalid(`${path} cannot be read: ${messageOf(error)}.`);
  }
}

async function connectorOf(
  { project, settings, ...entry }: FileDefinition,
  folder: string,
): Promise<ConfiguredConnector> {
  if (entry.kind !== 'openapi') return { projectId: project, settings, definition: entry };
  const { document, operations: wanted, ...rest } = entry;
  const { operations, skipped } = readOpenApi(await readText(resolve(folder, document)));
  for (const name of wanted ?? []) {
    if (operations.some((operation) => operation.name === name)) continue;
    const reason = skipped.find((operation) => operation.name === name)?.reason ?? 'there is no such operation';
    throw invalid(`"${name}" of ${document} cannot be a tool: ${reason}.`);
  }
  const tools = operations.filter(({ name }) => wanted?.includes(name) ?? true);
  if (!tools.length || tools.length > MAX_TOOLS) {
    throw invalid(
      `${document} gives ${tools.length} tools, and a connector has 1 to ${MAX_TOOLS}. Choose with "operations".`,
    );
  }
  return { projectId: project, settings, definition: { ...rest, kind: 'http', tools } };
}

function assertSettingsFit({ definition, settings }: ConfiguredConnector) {
  if (!('tools' in definition)) return;
  for (const [name, { readOnly }] of Object.entries(settings)) {
    const tool = definition.tools.find((candidate) => candidate.name === name);
    if (!tool) throw invalid(`The connector "${definition.name}" has settings for "${name}", but no such tool.`);
    if (readOnly && 'method' in tool && tool.method !== 'GET') {
      throw invalid(`"${name}" is a ${tool.method}, and only a GET can be declared read-only.`);
    }
  }
}

/** Reads the config file. With none, there are no secrets and no connectors. */
export async function readConfig(path: string | undefined): Promise<Config> {
  const parsed = configSchema.safeParse((path && parseYaml(await readText(path), path)) ?? {});
  if (!parsed.success) throw invalid(`${path} is not a valid config file:\n${z.prettifyError(parsed.error)}`);
  const folder = path ? dirname(resolve(path)) : process.cwd();
  const connectors = await Promise.all((parsed.data.connectors ?? []).map((entry) => connectorOf(entry, folder)));
  const seen = new Set<string>();
  for (const connector of connectors) {
    const label = `"${connector.definition.name}" in the project "${connector.projectId}"`;
    if (seen.has(label)) throw invalid(`${path} has two connectors named ${label}.`);
    seen.add(label);
    assertSettingsFit(connector);
  }
  return { secrets: new Secrets(parsed.data.secrets ?? {}), connectors, folder };
}
