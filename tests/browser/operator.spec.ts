import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './support';

const PASSWORD = 'correct horse battery';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const allowSwitch = (page: Page, tool: string) => page.getByRole('switch', { name: `Allow ${tool} to run early` });

test('an operator tunes a tool, stops everything, and undoes it all', async ({ page, signIn, server }) => {
  await signIn('operator');
  await page.goto('/tools');
  await expect(allowSwitch(page, 'create_purchase_order')).toBeDisabled();
  await allowSwitch(page, 'get_inventory').click();
  await expect(page.getByRole('row', { name: /get_inventory/ })).toContainText('Off');
  await expectAccessible(page);

  await button(page, 'get_inventory').click();
  await page.getByLabel('Threshold').fill('0.6');
  const settings = { tools: { get_inventory: { threshold: 0.9 } } };
  await server.trpc.policy.edit.mutate({ projectId: 'demo', settings });
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(
    'visitor changed tools › get_inventory › threshold',
  );
  await expect(page.getByText('Saved now: 0.9')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(button(page, 'Discard changes')).toBeHidden();

  await page.goto('/policy?tab=history');
  const download = page.waitForEvent('download');
  await button(page, 'Export').click();
  const file = await (await download).path();
  expect(JSON.parse(await readFile(file, 'utf8')).tools.get_inventory).toEqual({
    allowSpeculative: false,
    threshold: 0.6,
  });

  await page.getByRole('listitem').filter({ hasText: 'Permission' }).getByRole('button', { name: 'Revert' }).click();
  await expectAccessible(page);
  await button(page, 'Apply').click();
  await expect(page.getByText('May run early: off → default').first()).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.locator('input[type=file]').setInputFiles(file);
  await expect(page.getByRole('dialog')).toContainText('May run early: default → off');
  await button(page, 'Cancel').click();

  await button(page, 'Stop speculation').click();
  await expect(page.getByText('Speculation is stopped', { exact: true })).toBeVisible();
  await page.goto('/tools');
  await expect(page.getByRole('row', { name: /get_inventory/ })).toContainText('Stopped');
  await button(page, 'Resume all projects').click();
  await expect(allowSwitch(page, 'get_inventory')).toBeChecked();
  await expect(button(page, 'Resume')).toBeHidden();
});

test('a rule is tried on a past session before it is saved', async ({ page, server }) => {
  const race = await server.trpc.demo.start.mutate({ job: 'audit', seed: 1, speed: 8 });
  const ended = async () =>
    (await server.trpc.sessions.list.query({ projectId: 'demo' })).items.filter(({ status }) => status === 'ended');
  await expect.poll(ended, { timeout: 60_000 }).toHaveLength(race.lanes.length);

  await page.goto('/policy?tab=rules');
  await page.getByLabel('Probability, transition 6', { exact: true }).fill('0.1');
  for (const name of ['History', 'Rules']) await page.getByRole('tab', { name }).click();
  await button(page, 'Try').click();
  const row = page.getByRole('row', { name: /run_tax_audit/ }).first();
  await expect(row.getByRole('cell')).toHaveText(['run_tax_audit', 'Committed', 'Under threshold'], {
    timeout: 30_000,
  });
  await expectAccessible(page);

  await page.getByLabel('JSONPath, projection 1', { exact: true }).fill('$.[');
  await button(page, 'Save').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('projections[0].path');
});

test('the first link makes an admin, who invites a viewer and links an agent', async ({ page, server }) => {
  await page.goto('/tools?project=default');
  await expect(page.getByRole('heading', { name: 'Create the admin first' })).toBeVisible();
  const join = async (link: string, name: string, email?: string) => {
    await page.goto(link);
    await page.getByLabel('Name').fill(name);
    if (email) await page.getByLabel('Email').fill(email);
    await page.getByLabel('New password').fill(PASSWORD);
    await button(page, 'Create account').click();
    await expect(button(page, name)).toBeVisible();
  };
  await join(/http\S+#invitation=\S+/.exec(server.output())![0], 'Admin', 'admin@example.com');

  await page.goto('/access');
  await button(page, 'Invite someone').click();
  await page.getByLabel('Email').fill('viewer@example.com');
  await button(page, 'Make the link').click();
  const invitation = await page.locator('pre').innerText();
  await button(page, 'Close').click();
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'API keys' }).click();
  await button(page, 'New key').click();
  await page.getByLabel('Name').fill('Agent');
  await page.getByLabel(/^link/).check();
  await expectAccessible(page);
  await button(page, 'Create key').click();
  const headers = { authorization: `Bearer ${await page.locator('pre').first().innerText()}` };
  const announce = async (identity: string) => {
    const data = {
      id: 'one',
      name: 'worker-1',
      dropped: 0,
      health: [],
      tools: [{ name: 'find', description: '', identity }],
    };
    await expect(await page.request.post('/v1/link/presence', { headers, data })).toBeOK();
  };
  await announce('first');

  await page.goto('/tools?project=default&tool=find');
  await expect(allowSwitch(page, 'find')).toBeDisabled();
  await button(page, 'Declare read-only…').click();
  await button(page, 'It changes nothing').click();
  await allowSwitch(page, 'find').click();
  await expect(page.getByRole('dialog').getByText('On', { exact: true })).toBeVisible();
  await button(page, 'Close').click();
  await announce('second');
  await expect(page.getByText('Permission has lapsed: find')).toBeVisible();
  await expectAccessible(page);

  await join(invitation, 'Viewer');
  await button(page, 'Viewer').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page.getByRole('link', { name: 'Sign in' })).toBeVisible();
  await page.goto('/policy?project=default');
  await page.getByLabel('Email').fill('viewer@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await expectAccessible(page);
  await button(page, 'Sign in').click();
  await expect(page.getByLabel('Threshold')).toBeDisabled();
  await expect(button(page, 'Stop speculation')).toBeHidden();
  await expectAccessible(page);
});
