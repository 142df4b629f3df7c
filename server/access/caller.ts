import { ServerError } from '../errors';
import { isLoopback } from '../http/guard';
import type { Runtime } from '../runtime';
import { COOKIE_PREFIX } from './credentials';
import { DEMO_PROJECT, reaches, type Role } from './roles';
import { authOf } from './state';

export interface User {
  id: string;
  name: string;
  email: string;
  role: Role;
}

/** What a request asks to do. */
export interface Need {
  role: Role;
  /** A router's name, or an endpoint's. */
  area: string;
  projectId: unknown;
}

/** What someone at this machine may do in the demo project without an account. Connectors reach real systems. */
const VISITOR_ROLES = new Map<string, Role>([
  ['demo', 'operator'],
  ['tools', 'operator'],
  ['policy', 'operator'],
  ['advice', 'viewer'],
  ['model', 'viewer'],
  ['sessions', 'viewer'],
  ['stats', 'viewer'],
  ['system', 'viewer'],
]);

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

export async function userOf(runtime: Runtime, { headers }: Request): Promise<User | undefined> {
  if (!headers.get('cookie')?.includes(`${COOKIE_PREFIX}.session_token=`)) return undefined;
  const session = await (await authOf(runtime)).api.getSession({ headers });
  if (!session) return undefined;
  const { id, name, email, role } = session.user;
  return { id, name, email, role: role as Role };
}

/** True only where nothing suggests that the server can be reached from another machine. */
export const admitsVisitor = ({ settings }: Runtime, { headers }: Request) =>
  isLoopback(settings.host) && !settings.publicUrl && !PROXY_HEADERS.some((name) => headers.has(name));

function visitorMay({ role, area, projectId }: Need) {
  const held = VISITOR_ROLES.get(area);
  return held !== undefined && reaches(held, role) && (projectId ?? (area === 'demo' && DEMO_PROJECT)) === DEMO_PROJECT;
}

/** Who is asking, or a refusal. `actor` names them in histories. */
export async function authorise(runtime: Runtime, request: Request, need: Need) {
  const user = await userOf(runtime, request);
  if (user && reaches(user.role, need.role)) return { user, actor: user.email };
  if (user)
    throw new ServerError('FORBIDDEN', `This needs the ${need.role} role, and yours is ${user.role}. Ask an admin.`);
  if (admitsVisitor(runtime, request) && visitorMay(need)) return { user, actor: 'visitor' };
  throw new ServerError('UNAUTHORIZED', 'Sign in to do this.');
}
