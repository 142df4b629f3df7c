import { useEffect, useState } from 'react';

/** The lanes' present time. It runs on from the last event, since the server's clock and this one may disagree. */
export function useNow(lastAt: number, live: boolean, everyMs: number) {
  const [tick, setTick] = useState({ since: lastAt, elapsed: 0 });
  useEffect(() => {
    if (!live) return;
    const began = performance.now();
    const timer = setInterval(() => setTick({ since: lastAt, elapsed: performance.now() - began }), everyMs);
    return () => clearInterval(timer);
  }, [lastAt, live, everyMs]);
  return live && tick.since === lastAt ? lastAt + tick.elapsed : lastAt;
}
