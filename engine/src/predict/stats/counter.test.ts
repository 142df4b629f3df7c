import { expect, it } from 'vitest';
import { Counter } from './counter';

it('keeps a common outcome among endless rare ones, in bounded room', () => {
  const counter = new Counter();
  for (let i = 0; i < 5000; i++) counter.add([i % 4 ? `rare ${i}` : 'common'], 1);
  expect(counter.ranked().length).toBeLessThanOrEqual(48);
  expect(counter.count('common') / counter.trials).toBeCloseTo(0.25, 1);
});

it('lets a new outcome overtake one that was seen far more often', () => {
  const counter = new Counter();
  for (let i = 0; i < 5400; i++) counter.add([i < 5000 ? 'old' : 'new'], 1);
  expect(counter.ranked()[0]![0]).toBe('new');
});
