import { expect, it } from 'vitest';
import type { Guess } from '../predict';
import { expectedSavingMs, launchDelayMs } from './plan';

it('puts a slow tool before a likelier quick one, and the next step before a later one', () => {
  const saving = (probability: number, nextProbability: number, latencyMs: number) =>
    expectedSavingMs({ probability, nextProbability }, { thinkMs: 3000, latencyMs });
  expect(saving(0.8, 0.8, 1500)).toBeGreaterThan(saving(0.99, 0.99, 100));
  expect(saving(0.8, 0.8, 1000)).toBeGreaterThan(saving(0.99, 0.1, 1000));
});

it('holds back a tool that outlasts the timeout until it can be joined in time', () => {
  const delay = (latencyMs: number) =>
    launchDelayMs({ delayMs: 0 } as Guess, { thinkMs: 8000, latencyMs, timeoutMs: 3000 });
  expect(delay(1000)).toBe(0);
  expect(delay(5000)).toBeGreaterThan(8000 - 3000);
  expect(delay(5000)).toBeLessThan(8000);
});
