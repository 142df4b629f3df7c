import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { firstAdminLink } from '../../server/access';
import { createDatabase, describeDatabases, startTestServer, trpcClient } from '../support';
import { acceptInvitation, createKey, signIn, TEST_PASSWORD } from '../support/access';

type Server = Awaited<ReturnType<typeof startTestServer>>;

const post = (url: string, body: object, headers = {}) =>
  fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: new URL(url).origin, ...headers },
    body: JSON.stringify(body),
  });
const tokenOf = (link: string) => link.split('=')[1];

describeDatabases('accounts', (dialect) => {
  let server: Server, admin: ReturnType<typeof trpcClient>;
  const userOf = async (headers) => (await trpcClient(server.url, headers).access.me.query()).user;
  const trySignIn = (email, password) => post(`${server.url}/api/auth/sign-in/email`, { email, password });
  beforeAll(async () => void (server = await startTestServer({ dialect })));
  afterAll(() => server.close());

  it('creates one admin from the first link, however many race for it', async () => {
    const links = [await firstAdminLink(server.runtime, server.url), await firstAdminLink(server.runtime, server.url)];
    const tries = await Promise.allSettled(
      [...links, ...links].map((link, index) =>
        acceptInvitation(server.url, tokenOf(link), `first${index}@example.com`),
      ),
    );
    const winners = tries.filter((result) => result.status === 'fulfilled');
    expect(winners).toHaveLength(1);
    admin = trpcClient(server.url, winners[0].value);
    expect((await admin.access.users.query()).users).toMatchObject([{ role: 'admin' }]);
    expect(await firstAdminLink(server.runtime, server.url)).toBeUndefined();
  });

  it('keeps the last admin', async () => {
    const [{ id }] = (await admin.access.users.query()).users;
    await expect(admin.access.setRole.mutate({ id, role: 'viewer' })).rejects.toThrow('only admin');
    await expect(admin.access.removeUser.mutate({ id })).rejects.toThrow('only admin');
  });

  it('gives an invited user the invited address and role, and signs them in and out', async () => {
    const { path } = await admin.access.invite.mutate({ email: ' Vera@Example.com ', role: 'viewer' });
    await acceptInvitation(server.url, tokenOf(path), 'other@example.com');
    expect((await trySignIn('vera@example.com', 'not the password')).status).toBe(401);
    const cookie = (await trySignIn('VERA@example.com', TEST_PASSWORD)).headers.get('set-cookie');
    expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
    const headers = { cookie: cookie.split(';')[0] };
    expect(await userOf(headers)).toMatchObject({ email: 'vera@example.com', role: 'viewer' });
    await post(`${server.url}/api/auth/sign-out`, {}, headers);
    expect(await userOf(headers)).toBeNull();
  });

  it('applies a new role, a reset password and a removal to sessions that are open', async () => {
    const headers = await signIn(server, 'operator');
    const { id, email } = await userOf(headers);
    await admin.access.setRole.mutate({ id, role: 'viewer' });
    expect(await userOf(headers)).toMatchObject({ role: 'viewer' });
    const { path } = await admin.access.invite.mutate({ email, role: 'admin' });
    const renewed = await acceptInvitation(server.url, tokenOf(path), email);
    expect([await userOf(headers), (await userOf(renewed)).role]).toEqual([null, 'viewer']);
    await admin.access.removeUser.mutate({ id });
    expect(await userOf(renewed)).toBeNull();
    const { items } = await admin.access.changes.query({});
    expect(items.slice(0, 4).map(({ action }) => action)).toEqual([
      'user-removed',
      'password-reset',
      'invited',
      'role-changed',
    ]);
  });

  it('changes a password only for someone who knows the present one', async () => {
    const headers = await signIn(server, 'viewer', 'careful@example.com');
    const newPassword = '一个足够长的新密码 2';
    const change = (currentPassword) =>
      post(`${server.url}/api/auth/change-password`, { currentPassword, newPassword }, headers);
    expect([(await change('not the password')).status, (await change(TEST_PASSWORD)).status]).toEqual([400, 200]);
    expect((await trySignIn('careful@example.com', newPassword)).status).toBe(200);
  });

  it('withdraws the links of an admin who is removed', async () => {
    const headers = await signIn(server, 'admin', 'leaver@example.com');
    const { path } = await trpcClient(server.url, headers).access.invite.mutate({
      email: 'alias@example.com',
      role: 'admin',
    });
    await admin.access.removeUser.mutate({ id: (await userOf(headers)).id });
    await expect(acceptInvitation(server.url, tokenOf(path))).rejects.toThrow('withdrawn');
  });

  it('creates a project that works at once, and audits nothing when it cannot', async () => {
    await admin.access.createProject.mutate({ id: 'support', name: '客服' });
    await expect(admin.access.createProject.mutate({ id: 'support', name: 'Again' })).rejects.toThrow('exists');
    expect((await admin.tools.list.query({ projectId: 'support' })).tools).toEqual([]);
    expect((await admin.access.changes.query({})).items[0]).toMatchObject({
      action: 'project-created',
      detail: '客服',
    });
  });
});

describe('a server', () => {
  let server: Server, database;
  beforeAll(async () => void (server = await startTestServer({ database: (database = await createDatabase()) })));
  afterAll(() => server.close().finally(database.remove));

  it('shows a visitor the demo alone, and lets them stop no other project', async () => {
    const visitor = trpcClient(server.url);
    expect(await visitor.access.projects.query()).toMatchObject([{ id: 'demo' }]);
    await visitor.policy.setStopped.mutate({ projectId: 'demo', stopped: true, everyProject: true });
    expect(await visitor.policy.stopped.query({ projectId: 'demo' })).toEqual([{ id: 'demo', stopped: true }]);
    expect(server.runtime.project('default').engine.policy.stopped).toBe(false);
  });

  it('admits no visitor once it has a public address, and stops a revoked key on every instance', async () => {
    const other = await startTestServer({ database, env: { FORERUN_PUBLIC_URL: 'https://forerun.example.com' } });
    onTestFinished(other.close);
    await expect(trpcClient(other.url).demo.jobs.query()).rejects.toThrow('Sign in');

    const { id, secret, headers } = await createKey(server, ['metrics']);
    const statusAt = async ({ url }: Server) => (await fetch(`${url}/metrics`, { headers })).status;
    expect([await statusAt(server), await statusAt(other)]).toEqual([200, 200]);
    expect(JSON.stringify(await server.trpc.access.keys.query())).not.toContain(secret);
    await server.trpc.access.revokeKey.mutate({ id });
    expect(await statusAt(server)).toBe(401);
    await vi.waitFor(async () => expect(await statusAt(other)).toBe(401), 10_000);
  });

  it('ends the stream of a user who is removed', async () => {
    const headers = await signIn(server, 'viewer');
    const session = server.runtime.project('default').engine.session();
    const talk = setInterval(() => session.observe({ role: 'user', content: 'Still there?' }), 50);
    onTestFinished(() => clearInterval(talk));
    const input = encodeURIComponent(JSON.stringify({ projectId: 'default', key: session.key }));
    const response = await fetch(`${server.url}/api/trpc/sessions.live?input=${input}`, { headers });
    let heard = '';
    let removal;
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      heard += text;
      if (!heard.includes('Still there?')) continue;
      removal ??= trpcClient(server.url, headers)
        .access.me.query()
        .then(({ user }) => server.runtime.store.access.removeUser(user.id, 'test'));
    }
    expect(heard).toMatch(/Still there[^]*UNAUTHORIZED/);
  });

  it('gives a refusal inside a stream its own code, so that the browser does not retry', async () => {
    const input = encodeURIComponent(JSON.stringify({ raceId: 'forgotten' }));
    expect(await (await fetch(`${server.url}/api/trpc/demo.events?input=${input}`)).text()).toContain(
      '"code":"NOT_FOUND"',
    );
  });

  it('has no sign-up, and slows down guessing whatever address the client claims', async () => {
    const guess = { name: 'Guess', email: 'nobody@example.com', password: TEST_PASSWORD };
    expect((await post(`${server.url}/api/auth/sign-up/email`, guess)).status).toBe(404);
    const claim = (index) => ({
      'x-forwarded-for': `192.0.2.${index}`,
      'x-forerun-client-address': `192.0.2.${index}`,
    });
    const tries = Array.from({ length: 22 }, (_, index) =>
      post(`${server.url}/api/auth/sign-in/email`, guess, claim(index)),
    );
    expect(new Set((await Promise.all(tries)).map(({ status }) => status))).toEqual(new Set([401, 429]));
  });
});
