import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '../../server/paths';
import type { Env } from '../../server/settings';

/** The command line as it stands in the source, which needs no build. */
export const SOURCE_CLI = [process.execPath, '--import', 'tsx', join(packageRoot, 'server/cli/main.ts')];
export const BUILT_CLI = [process.execPath, process.env.FORERUN_TEST_CLI ?? join(packageRoot, 'dist/cli.js')];
/** `npm test` has just built it, and tests what ships. */
export const CLI = process.env.FORERUN_TEST_CLI ? BUILT_CLI : SOURCE_CLI;

/** Starts a command, and keeps what it prints. */
export function launch([program, ...args]: string[], env: Env, cwd = packageRoot) {
  const child = spawn(program!, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  const exited = once(child, 'close').then(([code]) => ({ code: code as number | null, output }));
  return { child, exited, output: () => output };
}

/** `forerun serve` as a process of its own, once it is ready. */
export async function spawnServer(env: Env, command = [...CLI, 'serve', '--no-screens'], cwd?: string) {
  const { child, exited, output } = launch(command, env, cwd);
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const address = /ready at (http:[^\s,]+)/.exec(output())?.[1];
      if (address) resolve(address);
    });
    void exited.then(() => reject(new Error(`The server did not start:\n${output()}`)));
  });
  return {
    url,
    pid: child.pid!,
    output,
    stop: (signal: NodeJS.Signals = 'SIGTERM') => (child.kill(signal), exited),
  };
}

export type ServerProcess = Awaited<ReturnType<typeof spawnServer>>;
