import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { packageRoot } from '../../server/paths';
import { sqliteFile } from '../../server/store/sqlite';
import { schemaFiles } from './files.js';

const { CHAR, TEXT } = pg.types.builtins;

// Prisma's schema engine, as WebAssembly: the native one is a download that can fail.
const wasm = readFileSync(join(packageRoot, 'node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm'));
const { instance } = await globalThis.WebAssembly.instantiate(wasm, { './schema_engine_bg.js': glue });
glue.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start?.();

/** The adapter refuses the one-byte "char" type of PostgreSQL's catalog, so this pool passes it off as text. */
function catalogPool(connectionString) {
  const pool = new pg.Pool({ connectionString });
  const query = pool.query.bind(pool);
  pool.query = async (...args) => {
    const result = await query(...args);
    for (const field of result.fields ?? []) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
    return result;
  };
  return pool;
}

/** The SQL that the schema needs beyond `migrations`, found by applying them to `scratch`, an empty database. */
export async function missingSql(dialect, migrations, { dataDir, databaseUrl }) {
  const factory = databaseUrl
    ? new PrismaPg(catalogPool(databaseUrl), { disposeExternalPool: true })
    : new PrismaBetterSqlite3({ url: sqliteFile(dataDir) });
  const connection = await factory.connect();
  try {
    for (const { sql } of migrations) await connection.executeScript(sql);
    const files = schemaFiles(dialect);
    const engine = await glue.SchemaEngine.new(
      { datamodels: files.map(({ path, content }) => [path, content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(Object.assign(factory, { connect: async () => connection })),
    );
    const { stdout, exitCode } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: packageRoot },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode ? stdout : '';
  } finally {
    await connection.dispose();
  }
}
