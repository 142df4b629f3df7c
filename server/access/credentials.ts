import { z } from 'zod';

export const COOKIE_PREFIX = 'forerun';

/** Set by the server from the socket, over whatever the client sent. Sign-in attempts are counted by it. */
export const CLIENT_ADDRESS_HEADER = 'x-forerun-client-address';

export const PASSWORD_LENGTH = { min: 10, max: 128 };

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email('This is not an email address.'));

export const passwordSchema = z
  .string()
  .min(PASSWORD_LENGTH.min, `A password has at least ${PASSWORD_LENGTH.min} characters.`)
  .max(PASSWORD_LENGTH.max, `A password has at most ${PASSWORD_LENGTH.max} characters.`);

/** The token rides in the fragment, which a browser sends to no server and no log. */
export const invitationPath = (token: string) => `/sign-in#invitation=${token}`;
