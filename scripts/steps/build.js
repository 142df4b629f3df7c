import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, run } from './run.js';

const SHARED_INPUTS = ['package.json', 'package-lock.json', 'tsconfig.json'];

const CLIENT = {
  title: 'Generating the database client',
  command: 'tsx scripts/generate.js',
  inputs: ['prisma/schema', 'scripts/generate.js', 'scripts/schema/files.js'],
  output: 'server/store/generated/sqlite/client.ts',
};
const SERVER = {
  title: 'Building the server',
  command: 'tsdown',
  inputs: ['server', 'engine/src', 'tsdown.config.ts'],
  output: 'dist/cli.js',
};
const ENGINE = {
  title: 'Building the engine',
  command: 'npm run build -w engine',
  inputs: ['engine/src', 'engine/package.json', 'engine/tsdown.config.ts'],
  output: 'engine/dist/index.js',
};
const SCREENS = {
  title: 'Building the screens',
  command: 'next build --webpack',
  inputs: ['app', 'components', 'public', 'engine/src', 'next.config.mjs', 'postcss.config.mjs'],
  output: 'out/index.html',
};

function digestOf(paths, hash = createHash('sha1')) {
  for (const path of paths.filter((each) => !/\.test\.tsx?$/.test(each) && existsSync(join(root, each)))) {
    const full = join(root, path);
    if (statSync(full).isFile()) hash.update(path).update(readFileSync(full));
    else
      digestOf(
        readdirSync(full).map((name) => join(path, name)),
        hash,
      );
  }
  return hash;
}

/** Runs a step, unless its output was made from these very inputs. */
async function make({ title, command, inputs, output }) {
  const stamp = join(root, 'node_modules/.cache/forerun', encodeURIComponent(output));
  const digest = digestOf([...SHARED_INPUTS, ...inputs]).digest('hex');
  if (existsSync(join(root, output)) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return true;
  rmSync(stamp, { force: true });
  if (!(await run(title, command, { quiet: true }))) return false;
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
  return true;
}

export async function build() {
  const backEnd = async () => (await make(CLIENT)) && (await make(ENGINE)) && make(SERVER);
  return (await Promise.all([backEnd(), make(SCREENS)])).every(Boolean);
}
