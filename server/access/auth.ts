import { prismaAdapter } from 'better-auth/adapters/prisma';
import { betterAuth } from 'better-auth/minimal';
import type { Store } from '../store';
import type { AuthModel } from '../store/access';
import { CLIENT_ADDRESS_HEADER, COOKIE_PREFIX, PASSWORD_LENGTH } from './credentials';

export { hashPassword } from 'better-auth/crypto';

const MODELS: AuthModel[] = ['authUser', 'authSession', 'authAccount', 'authVerification'];
const METHODS = ['create', 'findFirst', 'findMany', 'count', 'update', 'updateMany', 'delete', 'deleteMany'];

/** As much of a Prisma client as better-auth uses, over the one in the store's thread. */
function remoteClient(store: Store) {
  const methodsOf = (model: AuthModel) =>
    METHODS.map((method) => [method, (args: unknown) => store.access.authQuery(model, method, args)] as const);
  return Object.fromEntries(MODELS.map((model) => [model, Object.fromEntries(methodsOf(model))]));
}

export async function createAuth(store: Store, publicUrl: string | undefined, onError: (message: string) => void) {
  const attempts = { window: 60, max: 20 };
  return betterAuth({
    baseURL: publicUrl ?? 'http://localhost',
    secret: await store.access.authSecret(),
    // The provider only selects features that plain text columns do not need, so SQLite's serves both.
    database: prismaAdapter(remoteClient(store), { provider: 'sqlite' }),
    user: { modelName: 'authUser', additionalFields: { role: { type: 'string', required: true, input: false } } },
    session: { modelName: 'authSession', expiresIn: 14 * 86_400, disableSessionRefresh: true },
    account: { modelName: 'authAccount' },
    verification: { modelName: 'authVerification' },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    // The server has refused every foreign Origin before a request gets here.
    trustedOrigins: (request) => [request?.headers.get('origin')],
    rateLimit: { enabled: true, customRules: { '/sign-in/email': attempts, '/change-password': attempts } },
    advanced: {
      cookiePrefix: COOKIE_PREFIX,
      useSecureCookies: publicUrl?.startsWith('https:') ?? false,
      ipAddress: { ipAddressHeaders: [CLIENT_ADDRESS_HEADER] },
    },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_, message) => onError(message) },
  });
}

export type Auth = Awaited<ReturnType<typeof createAuth>>;
