import { expect, it } from 'vitest';
import { readSettings } from './settings';

it('binds loopback and uses SQLite unless told otherwise, and takes an empty variable as unset', () => {
  expect(readSettings({ HOST: '', DATABASE_URL: '' })).toMatchObject({
    host: '127.0.0.1',
    port: 3000,
    databaseUrl: undefined,
  });
});

it.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['DATABASE_URL', 'mysql://localhost/forerun'],
  ['FORERUN_PUBLIC_URL', 'forerun.example.com'],
  ['FORERUN_PUBLIC_URL', 'https://example.com/forerun'],
  ['FORERUN_RETENTION_DAYS', '0'],
])('names %s when it is %s', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
});

it('does not repeat a bad DATABASE_URL, which may hold a password', () => {
  expect(() => readSettings({ DATABASE_URL: 'mysql://me:hunter2@db' })).toThrow(/^(?![^]*hunter2)/);
});
