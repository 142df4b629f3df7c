import { useMemo, useState } from 'react';
import { pan, shareOf, viewAt, widthOf, zoom, type View } from './geometry';
import type { Span } from './spans';

/** Which stretch of time is on screen. Following keeps the present in view; moving the view by hand pauses that. */
export function useView(extent: number, now: number, live: boolean) {
  const [chosen, setChosen] = useState<View>();
  const [paused, setPaused] = useState(false);
  const following = live && !paused;
  const width = chosen ? widthOf(chosen) : extent;
  const { from, to } = viewAt(following ? now - width * 0.9 : (chosen?.from ?? 0), width, extent);
  const view = useMemo(() => ({ from, to }), [from, to]);
  const choose = (next: View) => setChosen(widthOf(next) < extent ? next : undefined);
  const moveTo = (next: View) => {
    choose(next);
    setPaused(true);
  };

  return {
    view,
    following,
    zoomed: width < extent,
    zoom: (factor: number, anchor = 0.5) => choose(zoom(view, factor, anchor, extent)),
    pan: (share: number) => moveTo(pan(view, share, extent)),
    fit: () => setChosen(undefined),
    frame(start: number, end: number) {
      const margin = Math.max((end - start) / 2, 50);
      moveTo(viewAt(start - margin, end - start + 2 * margin, extent));
    },
    reveal({ start, end = now }: Span) {
      if (shareOf(end, view) < 0 || shareOf(start, view) > 1) moveTo(viewAt(start - width / 4, width, extent));
    },
    toggleFollowing() {
      setChosen(following || width < extent ? view : undefined);
      setPaused(following);
    },
  };
}

export type Viewport = ReturnType<typeof useView>;
