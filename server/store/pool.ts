import pg from 'pg';

/** A pool that outlives its connections: the next query opens another. */
export function createPool(connectionString: string, options: pg.PoolConfig) {
  const pool = new pg.Pool({ connectionString, application_name: 'forerun', keepAlive: true, ...options });
  // Whoever was using a lost connection hears of it through their query.
  const ignore = () => {};
  return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
}
