#!/usr/bin/env node
// Each command is imported when it runs, so that none waits for another's libraries.
import { assertRuntime, messageOf } from '@forerun/engine/events';
import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { ROLES, type Role } from '../access/roles';

// A log on a full disk, or a pipe whose reader has gone, must not end the process.
process.stderr.on('error', () => {});

const program = new Command('forerun').description(manifest.description).version(manifest.version);
program.showHelpAfterError('Add --help to see what it takes.').enablePositionalOptions();

program
  .command('serve')
  .description('Start the console, the gateway and the API.')
  .option('--config <file>', 'connectors to load (default: forerun.config.yaml, if it exists)')
  .option('--no-screens', 'serve the gateway and the API only')
  .addHelpText('after', '\nSettings: PORT, HOST, FORERUN_DATA_DIR, DATABASE_URL, FORERUN_PUBLIC_URL.')
  .action(async (options: { config?: string; screens: boolean }) => (await import('./serve')).serve(options));

const commaList = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean),
];

program
  .command('mcp')
  .description('Put a speculating stdio gateway in front of one MCP server.')
  .usage('[options] -- <command...>')
  .argument('<command...>', 'the command that starts the server')
  .option('--speculate <tools>', 'tools that are read-only and may run early, separated by commas', commaList)
  .option('--project <id>', 'whose policy and model to use')
  .passThroughOptions()
  .action(async (command: string[], options: { speculate?: string[]; project?: string }) =>
    (await import('./mcp')).runMcp(command, options),
  );

program
  .command('invite')
  .description('Print a one-time link that creates a user or resets their password.')
  .argument('<email>')
  .addOption(new Option('--role <role>').choices(ROLES).default('admin'))
  .action(async (email: string, options: { role: Role }) => (await import('./invite')).invite(email, options));

program
  .command('backup')
  .description('Copy the SQLite data to a new folder. The server may be running.')
  .argument('<folder>')
  .action(async (folder: string) => (await import('./backup')).backup(folder));

const others = {
  replay: async () => (await import('./replay')).replayCommand,
  learn: async () => (await import('./learn')).learnCommand,
};

try {
  // An MCP host may start this with a Node of its own.
  assertRuntime();
  const asked = process.argv[2] ?? '';
  const isKnown = asked in others || program.commands.some((command) => command.name() === asked);
  for (const [name, load] of Object.entries(others)) {
    if (name === asked || !isKnown) program.addCommand((await load()).copyInheritedSettings(program));
  }
  await program.parseAsync();
} catch (error) {
  console.error(process.env.FORERUN_LOG_LEVEL === 'debug' ? error : messageOf(error));
  process.exit(1);
}
