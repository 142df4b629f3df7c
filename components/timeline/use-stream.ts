import { useState } from 'react';
import type { Connection } from './toolbar';

const CONNECTIONS = { connecting: 'reconnecting', pending: 'live', idle: 'ended', error: 'ended' } as const;

/** tRPC resumes a dropped subscription by itself, from the last id that it saw, and is `connecting` meanwhile. */
export const connectionOf = (status: keyof typeof CONNECTIONS): Connection => CONNECTIONS[status];

/** What a subscription has delivered so far. */
export function useReceived<Item>() {
  const [received, setReceived] = useState<Item[]>([]);
  return [received, (items: Item[]) => setReceived((all) => all.concat(items))] as const;
}
