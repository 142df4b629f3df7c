import { parsePolicy, type Policy } from '@forerun/engine';
import type { Orders } from '@forerun/engine/console';
import { digestOf } from '../access/tokens';
import type { Runtime } from '../runtime';

/** The longest that a change goes unnoticed if it did not come by way of the project's own engine. */
const MAX_AGE_MS = 1000;

export interface Standing {
  orders: Orders;
  policy: Policy;
}

async function load({ store, project }: Runtime, projectId: string): Promise<Standing> {
  const { version, policy: document } = await project(projectId).policy.read();
  const content = {
    policyVersion: version,
    policy: document,
    breakerResets: await store.tools.breakerResets(projectId),
  };
  return { orders: { ...content, revision: digestOf(JSON.stringify(content)) }, policy: parsePolicy(document) };
}

/** What each project's linked engines should be doing. However many of them wait, the store is asked once. */
export function createOrderBook(runtime: Runtime) {
  const books = new Map<string, { applied: Policy; at: number; standing: Promise<Standing> }>();
  return (projectId: string): Promise<Standing> => {
    const applied = runtime.project(projectId).engine.policy;
    let book = books.get(projectId);
    if (book?.applied !== applied || performance.now() - book.at > MAX_AGE_MS) {
      books.set(projectId, (book = { applied, at: performance.now(), standing: load(runtime, projectId) }));
    }
    return book.standing;
  };
}
