import { firstAdminLink } from '../access';
import { startServer } from '../http';
import { log } from '../log';
import { readSettings } from '../settings';

/** Orchestrators allow a few seconds between SIGTERM and SIGKILL. What is acknowledged is on disk already. */
const SHUTDOWN_MS = 4700;

export async function serve({ config, screens }: { config?: string; screens: boolean }) {
  const settings = readSettings({ ...process.env, ...(config && { FORERUN_CONFIG: config }) });
  const server = await startServer({ settings, pages: screens });
  const link = await firstAdminLink(server.runtime, server.url);
  const ready = `Forerun is ready at ${server.url}${settings.publicUrl ? `, for ${settings.publicUrl}` : ''}`;
  console.log(link ? `${ready}\nCreate the admin with this one-time link: ${link}` : ready);

  // One stray promise must not take every agent's calls down with it.
  process.on('unhandledRejection', (error) => log.error(error));
  await new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  setTimeout(() => {
    log.warn('Stopped before all work had finished.');
    process.exit(0);
  }, SHUTDOWN_MS);
  await server.close();
  process.exit(0);
}
