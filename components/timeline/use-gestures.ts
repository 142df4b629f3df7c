import { useEffect, useEffectEvent, useRef, type MouseEvent, type PointerEvent } from 'react';
import type { Viewport } from './use-view';

const DRAG_PIXELS = 4;

/** Drag or scroll sideways to move; pinch, or scroll with Ctrl, to zoom. `plot` spans the time axis. */
export function useGestures(viewport: Viewport) {
  const surface = useRef<HTMLDivElement>(null);
  const plot = useRef<HTMLDivElement>(null);
  const drag = useRef({ x: 0, moved: false });

  const onWheel = useEffectEvent((event: WheelEvent) => {
    const box = plot.current?.getBoundingClientRect();
    const zooming = event.ctrlKey || event.metaKey;
    if (!box || (!zooming && Math.abs(event.deltaX) <= Math.abs(event.deltaY))) return;
    event.preventDefault();
    if (zooming) viewport.zoom(Math.exp(-event.deltaY / 200), (event.clientX - box.left) / box.width);
    else viewport.pan(event.deltaX / box.width);
  });
  useEffect(() => {
    // React's own wheel listener is passive, and so could not stop the page from zooming.
    const element = surface.current;
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  }, []);

  const handlers = {
    onPointerDown: (event: PointerEvent) => void (drag.current = { x: event.clientX, moved: false }),
    onPointerMove(event: PointerEvent) {
      const pixels = drag.current.x - event.clientX;
      if (event.buttons !== 1 || !viewport.zoomed || !plot.current) return;
      if (!drag.current.moved && Math.abs(pixels) < DRAG_PIXELS) return;
      drag.current = { x: event.clientX, moved: true };
      viewport.pan(pixels / plot.current.clientWidth);
    },
    onClickCapture: (event: MouseEvent) => drag.current.moved && event.stopPropagation(),
  };
  return { surface, plot, handlers };
}
