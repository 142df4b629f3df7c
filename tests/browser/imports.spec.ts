import { jsonLines, LIBRARY_READS, libraryRuns } from '../imports/library';
import { expect, expectAccessible, test } from './support';

const file = (name: string, text: string) => ({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
const PATIENCE = { timeout: 60_000 };

test('an analyst drops in logs, reads the report, applies it, and plays a run', async ({ page, signIn }) => {
  test.slow();
  const trpc = await signIn('operator');
  await page.goto('/imports');
  await page.getByRole('link', { name: 'Open the default project' }).click();
  await expect(page.getByText('Drop log files here')).toBeVisible();
  const input = page.locator('input[type=file]');

  await input.setInputFiles(file('notes.txt', 'Dear diary'));
  await expect(page.getByText('notes.txt:1: not a JSON object')).toBeVisible(PATIENCE);

  const log = file('desk.jsonl', `${jsonLines(libraryRuns(45, { gapMs: 4000 }))}{"id":`);
  await input.setInputFiles(log);
  await expect(page.getByText('Mark the read-only tools to get the report.')).toBeVisible(PATIENCE);
  await page.getByText('1 record left out').click();
  await expect(page.getByText(/desk\.jsonl:46: the file ends/)).toBeVisible();
  for (const name of LIBRARY_READS) await page.getByRole('checkbox', { name }).check();
  await page.getByRole('button', { name: 'Replay', exact: true }).click();
  await expect(page.getByText(/^It will pay/)).toBeVisible(PATIENCE);
  await expect(page.getByText('principal:{$principal}, loan:{loan_id}').first()).toBeVisible();
  await expectAccessible(page);

  await input.setInputFiles(log);
  await expect(page.getByText('desk.jsonl: nothing new, 45 imported before.')).toBeVisible(PATIENCE);

  await page.getByRole('radio', { name: '0.6' }).click();
  await page.getByRole('checkbox', { name: 'Apply the proposed scopes too' }).check();
  await page.getByRole('button', { name: 'Train the model and apply 0.6' }).click();
  await expect(page.getByText('The model is trained, and the threshold is 0.6.')).toBeVisible(PATIENCE);
  expect(await trpc.imports.overview.query({ projectId: 'default' })).toMatchObject({ threshold: 0.6 });

  await page.getByRole('searchbox', { name: 'Search runs' }).fill('desk-41');
  await page.getByRole('button', { name: 'Play desk-41' }).click();
  await expect(page).toHaveURL(/\/sessions\?.*session=/, PATIENCE);
  await expect(page.getByText('renew_loan').first()).toBeVisible();
});
