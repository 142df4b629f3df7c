import { shadowHeaders, type AdapterOptions } from '@forerun/engine/ai';
import { tool, type ToolSet } from 'ai';
import { operations, type Operation } from '../systems/operations';

/** Every read may run early, but for the one that is charged. */
export const TOOL_SETTINGS: AdapterOptions['tools'] = Object.fromEntries(
  operations.map(([name, { service, writes, costPerCall }]) => [
    name,
    { readOnly: !writes, allowSpeculative: !writes && !costPerCall, costPerCall, upstream: service, system: service },
  ]),
);

/** The agent's tools: plain AI SDK tools that call the sample services with one run's token. */
export function toolsOf(url: string, token: string, names?: readonly string[]): ToolSet {
  async function request(name: string, operation: Operation, args: object, signal?: AbortSignal): Promise<unknown> {
    const query = operation.writes ? '' : `?${new URLSearchParams({ ...args })}`;
    const response = await fetch(`${url}/${operation.service}/${name}${query}`, {
      ...(operation.writes && { method: 'POST', body: JSON.stringify(args) }),
      headers: { authorization: `Bearer ${token}`, ...shadowHeaders(signal) },
      signal,
    });
    if (response.ok) return response.json();
    throw Object.assign(new Error(`${operation.service} answered ${response.status}: ${await response.text()}`), {
      status: response.status,
      retryAfterMs: Number(response.headers.get('retry-after')) * 1000 || undefined,
    });
  }

  return Object.fromEntries(
    operations
      .filter(([name]) => names?.includes(name) ?? true)
      .map(([name, operation]) => [
        name,
        tool({
          description: operation.description,
          inputSchema: operation.input,
          execute: (args, { abortSignal }) => request(name, operation, args, abortSignal),
        }),
      ]),
  );
}
