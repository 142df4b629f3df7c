import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { z } from 'zod';
import { ServerError } from './errors';
import { packageRoot } from './paths';

export type Env = Record<string, string | undefined>;

/** Reads some variables, or says which is wrong. An empty one counts as unset. */
export function readEnv<Shape extends z.ZodRawShape>(shape: Shape, env: Env) {
  const parsed = z.object(shape).safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `  ${path.join('.')}: ${message}`);
  throw new ServerError('BAD_REQUEST', `Invalid settings:\n${faults.join('\n')}`);
}

const DEFAULT_CONFIG = 'forerun.config.yaml';
const isInstalled = packageRoot.split(sep).includes('node_modules');

const variables = {
  PORT: z.coerce.number('expected a port from 0 to 65535').int().min(0).max(65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  FORERUN_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: 'expected an address such as https://forerun.example.com', abort: true })
    .refine((url) => new URL(url).pathname === '/', 'the console needs a host name of its own, with no path')
    .transform((url) => new URL(url).origin)
    .optional(),
  FORERUN_DATA_DIR: z.string().default(join(isInstalled ? homedir() : packageRoot, '.forerun')),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'expected postgresql://…; leave it unset for SQLite, in FORERUN_DATA_DIR')
    .optional(),
  FORERUN_RETENTION_DAYS: z.coerce.number('expected a number of days').positive().default(30),
  FORERUN_RETENTION_MB: z.coerce.number('expected a number of megabytes').positive().default(2048),
  FORERUN_CONFIG: z.string().optional(),
  FORERUN_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
};

export function readSettings(env: Env = process.env) {
  const read = readEnv(variables, env);
  return {
    port: read.PORT,
    host: read.HOST,
    /** The origin that browsers use, when it is not a loopback one. */
    publicUrl: read.FORERUN_PUBLIC_URL,
    dataDir: resolve(read.FORERUN_DATA_DIR),
    databaseUrl: read.DATABASE_URL,
    retention: { days: read.FORERUN_RETENTION_DAYS, bytes: read.FORERUN_RETENTION_MB * 2 ** 20 },
    configFile: read.FORERUN_CONFIG ?? (existsSync(DEFAULT_CONFIG) ? DEFAULT_CONFIG : undefined),
    logLevel: read.FORERUN_LOG_LEVEL,
    /** For a feature to read its own variables from, with `readEnv`. */
    env: { ...env },
  };
}

export type Settings = ReturnType<typeof readSettings>;
