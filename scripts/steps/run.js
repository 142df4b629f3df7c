// The scripts run before anything is installed, so they use Node alone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

const env = () => ({
  ...process.env,
  PATH: join(root, 'node_modules/.bin') + delimiter + process.env.PATH,
  NEXT_TELEMETRY_DISABLED: '1',
  CHECKPOINT_DISABLE: '1',
});

/**
 * Runs a command line, and says how it went. A quiet one shows its output only if it fails.
 * Progress goes to stderr, since `npm pack --json` shares our stdout.
 */
export async function run(title, command, { quiet = false } = {}) {
  const began = Date.now();
  const seconds = () => Math.round((Date.now() - began) / 1000);
  console.error(`… ${title}`);
  const child = spawn(command, { cwd: root, env: env(), shell: true, stdio: quiet ? 'pipe' : 'inherit' });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (output += text));
  const ticker = quiet ? globalThis.setInterval(() => console.error(`… ${title} (${seconds()} s)`), 15_000) : undefined;
  const [code] = await once(child, 'close');
  globalThis.clearInterval(ticker);
  console.error(code === 0 ? `✓ ${title} (${seconds()} s)` : `${output}\n✗ ${title}: \`${command}\` failed.`);
  return code === 0;
}

/** The first of these programs in PATH or in `folders`. */
export function findProgram(names, folders = []) {
  const places = [...process.env.PATH.split(delimiter), ...folders];
  return names
    .flatMap((name) => places.map((folder) => join(folder, name)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Undefined leaves it to Playwright, which has its own. */
export const findChromium = () =>
  process.env.CHROMIUM_PATH || findProgram(['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']);
