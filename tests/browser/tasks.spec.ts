import { expect, expectAccessible, explanationOf, figureOf, test } from './support';

test('an analyst goes from missed time on the overview to the argument that was guessed wrong', async ({
  page,
  shop,
  signIn,
}) => {
  await Promise.all([shop.visit('ann'), shop.visit('bob'), shop.visit('cho'), shop.visit('dee', '订单-77')]);
  await signIn('viewer');
  await page.goto('/overview');
  await page.getByRole('combobox', { name: 'Project' }).selectOption('default');
  await expect(figureOf(page, 'Hit rate')).toContainText('75%');
  await expect(figureOf(page, 'Coverage')).toContainText('37.5%');

  await page.getByRole('link', { name: /^Wrong arguments/ }).click();
  const sessions = page.getByRole('link', { name: /^Where is the order/ });
  await expect(sessions).toHaveText(['Where is the order of dee?']);
  const outcome = page.getByRole('combobox', { name: 'Outcome' });
  await outcome.selectOption({ label: 'With a commit' });
  await expect(sessions).toHaveCount(3);
  await page.getByRole('searchbox').fill('nobody');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No session matches')).toBeVisible();
  await page.goBack();
  await page.goBack();
  await expect(outcome).toHaveValue('miss:wrong-arguments');
  await expectAccessible(page);

  await sessions.click();
  await page.getByRole('button', { name: 'get_order: Missed: Wrong arguments' }).click();
  await expect(explanationOf(page)).toContainText(/Guessed"order-of-dee"Real"订单-77".*\$\.order_id.*get_user/);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'All sessions' }).click();
  await expect(sessions).toHaveCount(1);
});

test('an operator follows advice to allow a tool, sees it pay, and finds the change in the history', async ({
  page,
  shop,
  signIn,
}) => {
  const operator = await signIn('operator');
  const projectId = 'default';
  const inForce = async () => {
    const { version } = await operator.policy.get.query({ projectId });
    await expect.poll(() => shop.link.status().policyVersion).toBe(version);
  };
  const allowed = page.getByRole('switch', { name: 'Allow get_order to run early' });
  await page.goto('/tools?project=default');
  await allowed.click();
  await expect(page.getByRole('row', { name: /get_order/ })).toContainText('Off');
  await inForce();
  await Promise.all(Array.from({ length: 8 }, (_, user) => shop.visit(`user${user}`)));

  await page.getByRole('link', { name: 'Overview' }).click();
  const advice = page.getByRole('listitem').filter({ hasText: 'Allow get_order to run early' });
  await expect(advice).toContainText(/would have saved [\d.]+ s: 8 calls/);
  await advice.getByRole('link', { name: 'Change it' }).click();
  await page.getByRole('dialog').getByRole('switch').first().click();
  await expect(page.getByRole('dialog').getByText('On', { exact: true })).toBeVisible();
  await inForce();
  await shop.visit('zoe');

  await page.getByRole('link', { name: 'Sessions that use it' }).click();
  await expect(page.getByRole('row', { name: /order of zoe/ })).toContainText('1 committed');
  await expect(page.getByRole('row', { name: /order of user0/ })).not.toContainText('committed');
  await page.goto('/policy?project=default&tab=history');
  await expect(page.getByRole('main').getByRole('listitem').first()).toContainText(/operator@example\.com.*get_order/s);
});
