import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, type Page } from '@playwright/test';

export const PASSWORD = 'correct horse battery';

/** Signs the page in as the admin of the server at `url`, whose data is in `dataDir`. */
export async function signIn(page: Page, { url, dataDir }: { url: string; dataDir: string }) {
  const email = 'admin@example.com';
  const env = { ...process.env, FORERUN_DATA_DIR: dataDir, DATABASE_URL: '' };
  const { stdout } = await promisify(execFile)(process.execPath, ['dist/cli.js', 'invite', email], { env });
  const data = { token: stdout.trim().split('=')[1], name: 'Admin', email, password: PASSWORD };
  await expect(await page.request.post(`${url}/api/trpc/access.acceptInvitation`, { data })).toBeOK();
}
