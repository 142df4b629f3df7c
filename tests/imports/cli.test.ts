import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, it } from 'vitest';
import { SOURCE_CLI } from '../support/process';
import { jsonLines, libraryRuns, libraryTools } from './library';

const folder = mkdtempSync(join(tmpdir(), 'forerun-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
const env = { ...process.env, FORERUN_DATA_DIR: join(folder, 'data'), DATABASE_URL: '' };
const forerun = (...args: string[]) => promisify(execFile)(SOURCE_CLI[0]!, [...SOURCE_CLI.slice(1), ...args], { env });

const listed = write('desk.jsonl', `${jsonLines(libraryRuns(36))}{"id": oops}\n`);
write('desk.tools.json', JSON.stringify(libraryTools));
const unlisted = write('bare.jsonl', jsonLines(libraryRuns(2)));

it('replays a log with the tool list beside it, and names a bad line', async () => {
  const { stdout, stderr } = await forerun('replay', listed, '--json');
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ recordings: 36, toolCalls: 162, reads: 144, hitRate: 1 });
  expect(report.coverage).toBeGreaterThan(0.7);
  expect(report.speedUp).toBeGreaterThan(1.2);
  expect(report.ceiling).toBeCloseTo(15.5 / 11.5);
  expect(stderr).toContain(`${listed}:37: not valid JSON`);
});

it('with no tool list, reports what it read and how to name the reads', async () => {
  const { stdout } = await forerun('replay', unlisted);
  expect(stdout).toMatch(/Read 2 recordings with 9 tool calls[^]*renew_loan +1[^]*--read-only NAME,NAME/);
});

it('refuses a misspelt read-only tool', async () => {
  await expect(forerun('replay', unlisted, '--read-only', 'get_laon')).rejects.toThrow('no tool "get_laon"');
});

it('learns each recording once', { timeout: 120_000 }, async () => {
  expect((await forerun('learn', unlisted, '--read-only', 'get_loan')).stdout).toContain('learned 2 recordings.');
  expect((await forerun('learn', listed)).stdout).toContain('learned 34 recordings. It knew 2 recordings already.');
});
