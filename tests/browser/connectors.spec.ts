import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, expectAccessible, test } from './support';

const erp = createServer(({ url }, response) =>
  response.end(JSON.stringify({ asked: decodeURI(url!), status: '已发货' })),
);
const erpUrl = () => `http://127.0.0.1:${(erp.address() as AddressInfo).port}`;
test.beforeAll(() => once(erp.listen(0, '127.0.0.1'), 'listening'));
test.afterAll(() => void erp.close().closeAllConnections());

test('an operator adds a connector, tries it, changes it and removes it', async ({ page, signIn }) => {
  await signIn('operator');
  await page.goto('/connectors');
  await page.getByRole('link', { name: 'Open the default project' }).click();
  await expect(page.getByText('No connectors yet')).toBeVisible();

  await page.getByRole('button', { name: 'Add connector' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name', { exact: true }).fill('erp');
  await dialog.getByLabel('Address', { exact: true }).fill('erp.example.com');
  await dialog.getByLabel('Tool name', { exact: true }).fill('get_order');
  await dialog.getByLabel('Path').fill('/orders/{order_id}');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText('an address starts with');
  await expectAccessible(page);
  await dialog.getByLabel('Address', { exact: true }).fill(erpUrl());
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: /get_order/ })).toContainText('looks read-only');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Try it: get_order' }).click();
  await dialog.getByLabel('Arguments').fill('{"order_id": "订单 7"}');
  await dialog.getByRole('button', { name: 'Call' }).click();
  await expect(dialog).toContainText('{"asked":"/orders/订单 7","status":"已发货"}');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Edit' }).click();
  await dialog.getByLabel('Tool name prefix').fill('erp_');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: /erp_get_order/ })).toBeVisible();

  await page.getByRole('button', { name: 'Remove' }).click();
  await dialog.getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByText('No connectors yet')).toBeVisible();
});

test('an OpenAPI document gives the tools that are chosen, which a viewer can only look at', async ({
  page,
  signIn,
}) => {
  await signIn('operator');
  await page.goto('/connectors?project=default');
  await page.getByRole('button', { name: 'Add connector' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: 'OpenAPI' }).click();
  const document = `openapi: 3.1.0\nservers: [{ url: '${erpUrl()}' }]\npaths:\n  /orders: { get: { operationId: list }, post: { operationId: place }, delete: { operationId: purge } }`;
  await dialog
    .getByLabel('OpenAPI 3 document')
    .setInputFiles({ name: 'erp.yaml', mimeType: 'text/yaml', buffer: Buffer.from(document) });
  await dialog.getByRole('checkbox', { name: /place/ }).check();
  await dialog.getByLabel('Name', { exact: true }).fill('erp');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('2 tools from 1 connector. 0 may run early.')).toBeVisible();

  await signIn('viewer');
  await page.reload();
  await expect(page.getByRole('row', { name: /place/ })).toBeVisible();
  await expect(page.getByRole('button', { name: /Try it|Edit|Add connector/ })).toHaveCount(0);
});
