import type { Page } from '@playwright/test';

/** From now on, notes each press, and the first paint after `probe`, an expression, comes to read differently. */
export const watch = (page: Page, probe: string) =>
  page.evaluate(`{
    const read = () => ${probe};
    let last = read();
    window.watcher?.disconnect();
    window.onpointerdown = (event) => (window.pressedAt = Date.now() - (performance.now() - event.timeStamp));
    window.watcher = new MutationObserver(() => {
      if (read() === last) return;
      last = read();
      requestAnimationFrame(() => setTimeout(() => window.painted?.(Date.now())));
    });
    window.watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  }`);

/** The time of the watched paint that follows `act`. */
export async function paintAfter(page: Page, act: () => unknown) {
  await page.evaluate('void (window.paint = new Promise((resolve) => (window.painted = resolve)))');
  await act();
  return page.evaluate<number>('window.paint');
}

export const pressedAt = (page: Page) => page.evaluate<number>('window.pressedAt');
