import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from './run.js';

const DEBIAN = '/usr/lib/postgresql';
const debianFolders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
const initdb = findProgram(['initdb'], debianFolders.reverse());

/** Where PostgreSQL's programs are, if it is installed. */
export const postgresFolder = initdb && dirname(realpathSync(initdb));

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A throw-away PostgreSQL server on loopback. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'forerun-postgres-'));
  // PostgreSQL refuses to run as root.
  const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const call = (program, ...args) =>
    promisify(execFile)(join(postgresFolder, program), ['-D', 'data', ...args], { cwd: folder, ...user });

  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200`;
  const start = () => call('pg_ctl', 'start', '-l', 'log', '-o', options);
  const stop = () => call('pg_ctl', 'stop', '-m', 'fast');
  await call('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  await start();
  return {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    start,
    stop,
    async remove() {
      if (existsSync(join(folder, 'data/postmaster.pid'))) await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
