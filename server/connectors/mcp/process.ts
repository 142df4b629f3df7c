import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import type { McpStdioDefinition } from '../definition';

/** How to start a configured server. It sees the basics of Forerun's environment, and what the file passes on. */
export function launchOf({ command: [command = '', ...args], env, passEnv }: McpStdioDefinition, cwd: string) {
  const passed = Object.entries(process.env).filter((entry): entry is [string, string] => passEnv.includes(entry[0]));
  return { command, args, cwd, env: { ...getDefaultEnvironment(), ...Object.fromEntries(passed), ...env } };
}

export type Launch = ReturnType<typeof launchOf>;
