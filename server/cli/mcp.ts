import { messagesOf } from '../connectors/mcp/message';
import { startChild } from '../gateway/stdio/child';
import { lineWriter, readLines } from '../gateway/stdio/lines';
import { LocalHost, say } from '../gateway/stdio/local-host';
import { Relay } from '../gateway/stdio/relay';

/** `forerun mcp`: the server starts first and messages flow at once, while the engine and its store load beside them. */
export async function runMcp([command = '', ...args]: string[], options: { speculate?: string[]; project?: string }) {
  const { stdin, stdout } = process;
  const child = startChild({ command, args });
  const host = new LocalHost({ command: [command, ...args], ...options }, (request, signal) =>
    relay.pipe.ask(request, signal),
  );
  const send = lineWriter(stdout, child.output);
  const relay: Relay = new Relay(
    { toServer: lineWriter(child.input, stdin), toClient: (line) => send(line), sendUnread: send },
    host,
  );

  readLines(child.output, (line) => relay.pipe.fromServer(line));
  readLines(stdin, (line) => {
    const parsed = messagesOf(line.toString());
    relay.fromClient(line, parsed, () => host.conversation());
    if (parsed.single) host.heard(parsed.single);
  });

  stdin.on('end', () => void relay.finish(() => child.input.end()).then(() => child.stop()));
  stdin.on('error', (error) => {
    say(error.message);
    void child.stop();
  });
  stdout.on('error', () => void child.stop());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => void child.stop(signal));

  const { code, problem } = await child.exited;
  if (problem) say(problem);
  relay.close();
  // The client learns at once that the server has gone, and need not wait while the lessons are saved.
  const flushed = new Promise<void>((resolve) => stdout.end(resolve));
  await Promise.all([flushed, host.close()]);
  process.exit(code);
}
