import { constants } from 'node:os';
import { spawn } from 'cross-spawn';

const PATIENCE_MS = 1500;

/** Starts an MCP server. Its stderr is ours. */
export function startChild({
  command,
  args,
  ...options
}: {
  command: string;
  args: string[];
  cwd?: string;
  env?: object;
}) {
  const env = options.env as NodeJS.ProcessEnv | undefined;
  const child = spawn(command, args, {
    ...options,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
    windowsHide: true,
  });
  let problem: string | undefined;

  const exited = new Promise<{ code: number; problem?: string }>((resolve) => {
    child.on('error', (error) => resolve({ code: 127, problem: `Cannot run "${command}": ${error.message}` }));
    const finish = (code: number | null, signal: NodeJS.Signals | null) =>
      resolve({ code: problem ? 1 : (code ?? 128 + (signal ? constants.signals[signal] : 0)), problem });
    child.on('close', finish);
    // A process that it started may keep the pipe open.
    child.on('exit', (code, signal) => setTimeout(finish, PATIENCE_MS, code, signal).unref());
  });

  /** Ends its input and waits, then insists. */
  function stop(signal?: NodeJS.Signals) {
    child.stdin.end();
    if (signal) child.kill(signal);
    const timers = (['SIGTERM', 'SIGKILL'] as const).map((next, index) =>
      setTimeout(() => child.kill(next), PATIENCE_MS * (index + 1)),
    );
    return exited.finally(() => timers.forEach(clearTimeout));
  }

  // A broken pipe means that it has gone, which `exited` reports.
  child.stdin.on('error', () => {});
  child.stdout.on('error', (error) => {
    problem = error.message;
    void stop('SIGTERM');
  });
  return { input: child.stdin, output: child.stdout, exited, stop };
}

export type Child = ReturnType<typeof startChild>;
