import { emailSchema, invitationPath } from '../access/credentials';
import type { Role } from '../access/roles';
import { ServerError } from '../errors';
import { readSettings } from '../settings';
import { openStore } from '../store';

/** The way back in for an admin who has lost their password: whoever can open the database may invite. */
export async function invite(address: string, { role }: { role: Role }) {
  const email = emailSchema.safeParse(address).data;
  if (!email) throw new ServerError('BAD_REQUEST', `"${address}" is not an email address.`);
  const settings = readSettings();
  const opened = await openStore(settings);
  const token = await opened.store.access.invite(email, role, 'command line').finally(() => opened.close());
  console.log((settings.publicUrl ?? `http://127.0.0.1:${settings.port}`) + invitationPath(token));
}
