import { Socket } from 'node:net';
import pg from 'pg';
import { bareHost, guardedLookup } from '../address';
import { UpstreamError } from '../connector';

const MAX_CONNECTIONS = 10;
const CONNECT_TIMEOUT_MS = 10_000;
const TOO_MANY_CONNECTIONS = '53300';

/** Left as PostgreSQL wrote them: a JavaScript Date would shift a day by the local zone, and drop microseconds. */
const { DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL, BYTEA } = pg.types.builtins;
/** Lists of those and of exact numbers, for which the driver has no names. */
const LISTS = [1182, 1115, 1185, 1187, 1001, 1231];
const TEXT_LIST = 1009;
const types = new pg.TypeOverrides();
const parseTextList = types.getTypeParser(TEXT_LIST) as (value: unknown) => unknown;
for (const type of [DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL, BYTEA]) types.setTypeParser(type, String);
for (const type of LISTS) types.setTypeParser(type, parseTextList);

function guardedSocket() {
  const socket = new Socket();
  const connect = socket.connect.bind(socket);
  return Object.assign(socket, {
    connect: (port: number, host: string) => connect({ port, host, lookup: guardedLookup }),
  });
}

function configOf(address: string, password: string): pg.ClientConfig {
  const url = new URL(address);
  const mode = url.searchParams.get('sslmode') ?? 'disable';
  return {
    host: bareHost(url.hostname),
    port: Number(url.port || 5432),
    user: decodeURIComponent(url.username),
    database: decodeURIComponent(url.pathname.slice(1)),
    // As a function, so that the driver never falls back on PGPASSWORD or ~/.pgpass.
    password: () => password,
    ssl: mode !== 'disable',
    stream: guardedSocket,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    types,
  };
}

export interface Query {
  text: string;
  values: unknown[];
  maxRows: number;
  timeoutMs: number;
}

/** A pool of connections that only ever read. */
export class Database {
  readonly #config: pg.ClientConfig;
  readonly #pool: pg.Pool;

  constructor(address: string, password: string, applicationName: string) {
    this.#config = { ...configOf(address, password), application_name: applicationName };
    this.#pool = new pg.Pool({ ...this.#config, max: MAX_CONNECTIONS, allowExitOnIdle: true });
    // A lost connection fails the query that uses it, and the pool then makes another.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  get isFull() {
    return this.#pool.totalCount - this.#pool.idleCount + this.#pool.waitingCount >= MAX_CONNECTIONS;
  }

  async read({ text, values, maxRows, timeoutMs }: Query, signal: AbortSignal): Promise<pg.QueryResult> {
    const client = await this.#pool.connect().catch((error: pg.DatabaseError) => {
      throw error.code === TOO_MANY_CONNECTIONS ? new UpstreamError(error.message, { status: 503 }) : error;
    });
    let pid: unknown;
    let cancelling: Promise<void> | undefined;
    // The connection is given up, so that a late cancellation cannot hit the next query on it.
    const cancel = () => (cancelling = this.#cancel(pid).finally(() => client.release(true)));
    try {
      const opened: unknown = await client.query(
        `BEGIN READ ONLY; SET LOCAL statement_timeout = ${timeoutMs}; SET LOCAL cursor_tuple_fraction = 1; SELECT pg_backend_pid() AS pid`,
      );
      pid = (opened as pg.QueryResult<{ pid: number }>[]).at(-1)?.rows[0]?.pid;
      signal.throwIfAborted();
      signal.addEventListener('abort', () => void (pid && cancel()), { once: true });
      // A cursor takes nothing but a query, and the extended protocol nothing but one statement.
      const declaration = { text: `DECLARE answer NO SCROLL CURSOR FOR ${text}`, values, queryMode: 'extended' };
      await client.query(declaration);
      signal.throwIfAborted();
      return await client.query(`FETCH ${maxRows} FROM answer`);
    } finally {
      pid = undefined;
      if (!cancelling) {
        client.query('ROLLBACK; SELECT pg_advisory_unlock_all()').then(
          () => client.release(),
          () => client.release(true),
        );
      }
    }
  }

  /** The driver ignores abort signals, and the pool may have no connection to spare. */
  async #cancel(pid: unknown) {
    const client = new pg.Client(this.#config).on('error', () => {});
    try {
      await client.connect();
      await client.query('SELECT pg_cancel_backend($1)', [pid]);
    } catch {
      // The statement's own timeout still ends it.
    } finally {
      await client.end();
    }
  }

  close() {
    return this.#pool.end();
  }
}
