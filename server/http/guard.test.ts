import { expect, it } from 'vitest';
import { foreignRequest } from './guard';

const PUBLIC = 'https://forerun.example.com';

it.each([
  ['127.0.0.1:3000', undefined, undefined],
  ['localhost:3000', 'http://localhost:3000', undefined],
  ['[::1]:3000', 'http://[::1]:3000', undefined],
  ['forerun.example.com', PUBLIC, PUBLIC],
  ['Forerun.Example.com:443', undefined, PUBLIC],
  ['127.0.0.1:3000', PUBLIC, PUBLIC],
])('lets in Host %s with Origin %s', (host, origin, publicUrl) => {
  expect(foreignRequest({ host, origin }, publicUrl)).toBeUndefined();
});

it.each([undefined, '', 'example.com', '127.0.0.1.example.com', 'localhost.example.com', 'example.com@localhost'])(
  'refuses Host %s',
  (host) => expect(foreignRequest({ host }, PUBLIC)).toMatch(/Host/),
);

it.each([
  ['localhost:3000', 'https://example.com'],
  ['localhost:3000', 'http://localhost:8080'],
  ['localhost:3000', 'null'],
  ['forerun.example.com', 'http://forerun.example.com'],
])('refuses Host %s with Origin %s', (host, origin) => {
  expect(foreignRequest({ host, origin }, PUBLIC)).toMatch(/Origin/);
});
