import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { KEY_SCOPES, reaches, ROLES } from '../../server/access/roles';
import { createApp } from '../../server/http/app';
import { appRouter } from '../../server/routers';
import { startTestServer } from '../support';
import { createKey, signIn } from '../support/access';

// Whatever is not named here must turn a stranger away.
const PUBLIC_PROCEDURES = ['access.acceptInvitation', 'access.me', 'access.openInvitation', 'access.projects'];
const PUBLIC_ENDPOINTS = [
  'ALL /*', // Middleware.
  'ALL /api/trpc/*',
  'GET /api/health',
  'GET /v1/openapi.json',
  'POST /api/auth/change-password',
  'POST /api/auth/sign-in/email',
  'POST /api/auth/sign-out',
];
/** These play something, and change no setting. */
const VIEWER_MUTATIONS = ['demo.start', 'imports.play'];
const VISITOR_AREAS = /^(advice|demo|model|policy|sessions|stats|system|tools)\./;

const procedures = Object.entries<any>(appRouter._def.procedures).map(([path, { _def }]) => ({
  path,
  type: _def.type,
  role: _def.meta?.role,
  input: _def.inputs[0],
}));
const guarded = procedures.filter(({ role }) => role);

let server: Awaited<ReturnType<typeof startTestServer>>;
const users: Record<string, Record<string, string>> = {};
const keys: Record<string, Record<string, string>> = {};

beforeAll(async () => {
  server = await startTestServer();
  for (const role of ROLES.toReversed()) users[role] = await signIn(server, role);
  for (const scope of KEY_SCOPES) keys[scope] = (await createKey(server, [scope])).headers;
});
afterAll(() => server.close());

async function refusal({ path, type }, headers: Record<string, string>, projectId = 'default') {
  const input = JSON.stringify({ projectId });
  const url = `${server.url}/api/trpc/${path}`;
  const response = await (type === 'mutation'
    ? fetch(url, { method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body: input })
    : fetch(`${url}?input=${encodeURIComponent(input)}`, { headers }));
  // A stream has sent its 200 before it is refused, so the body is what tells.
  return /"code":"(UNAUTHORIZED|FORBIDDEN)"/.exec(await response.text())?.[1];
}

describe('procedures', () => {
  it('are all guarded, but for the few that sign someone in', () => {
    expect(procedures.flatMap(({ path, role }) => (role ? [] : [path])).sort()).toEqual(PUBLIC_PROCEDURES);
  });

  it('let no viewer change anything, and only an admin manage access', () => {
    const lax = guarded.filter(({ path, type, role }) =>
      path.startsWith('access.') ? role !== 'admin' : type === 'mutation' && role === 'viewer',
    );
    expect(VIEWER_MUTATIONS).toEqual(expect.arrayContaining(lax.map(({ path }) => path)));
  });

  it.each(guarded)('$path needs the $role role', async (procedure) => {
    expect(await refusal(procedure, {})).toBe('UNAUTHORIZED');
    expect(await refusal(procedure, keys.link)).toBe('UNAUTHORIZED');
    expect(await refusal(procedure, { cookie: 'forerun.session_token=made.up' })).toBe('UNAUTHORIZED');
    expect(await refusal(procedure, { 'x-forwarded-for': '192.0.2.1' }, 'demo')).toBe('UNAUTHORIZED');
    for (const role of ROLES.filter((role) => !reaches(role, procedure.role))) {
      expect(await refusal(procedure, users[role])).toBe('FORBIDDEN');
    }
    if (procedure.type === 'query') expect(await refusal(procedure, users[procedure.role])).toBeUndefined();
    if (!VISITOR_AREAS.test(procedure.path)) expect(await refusal(procedure, {}, 'demo')).toBe('UNAUTHORIZED');
  });

  it('name their project wherever a visitor may call them, so that "demo" is not an idle word', () => {
    const demands = (input) => input?.safeParse({}).error?.issues.some(({ path }) => path[0] === 'projectId');
    const open = guarded.filter(({ path }) => VISITOR_AREAS.test(path) && !path.startsWith('demo.'));
    expect(open.filter(({ input }) => !demands(input)).map(({ path }) => path)).toEqual([]);
  });
});

it('guards every endpoint with a role, or with one scope of key', async () => {
  const routes = new Set(
    createApp(server.runtime, server.services).routes.map(({ method, path }) => `${method} ${path}`),
  );
  const admitted: Record<string, string[]> = {};
  for (const route of [...routes].filter((route) => !PUBLIC_ENDPOINTS.includes(route))) {
    const [method, pattern] = route.split(' ');
    const path = pattern.replace(':projectId', 'default').replace(/:\w+\??|\*/g, 'x');
    admitted[route] = [];
    for (const [who, headers] of Object.entries({ stranger: {}, ...users, ...keys })) {
      const response = await fetch(server.url + path, { method: method === 'ALL' ? 'POST' : method, headers });
      await response.body?.cancel();
      if (![401, 403].includes(response.status)) admitted[route].push(who);
    }
  }
  for (const [route, who] of Object.entries(admitted)) {
    const roles = route.startsWith('GET') ? ['admin,operator,viewer'] : [];
    expect([...KEY_SCOPES, ...roles, 'admin,operator', 'admin'], route).toContain(who.join());
  }
  expect(admitted).toMatchObject({
    'GET /metrics': ['metrics'],
    'POST /v1/link/events': ['link'],
    'POST /v1/sessions': ['gateway'],
    'POST /v1/traces': ['ingest'],
  });
});
