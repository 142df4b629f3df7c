import clsx from 'clsx';
import { parseAsString, useQueryState } from 'nuqs';
import { startTransition, useCallback, useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { useT } from '@/components/i18n';
import { missOf } from './describe';
import { extentOf, shareOf, type Bar } from './geometry';
import { Inspector } from './inspector/inspector';
import { LaneView } from './lane-view';
import { laneOf, type LaneInput } from './lanes';
import { messages } from './messages';
import { Plot } from './plot';
import { commandOf, type Commands } from './shortcuts';
import { SpanList } from './span-list';
import type { Span } from './spans';
import { ShortcutHelp, Toolbar, type Connection } from './toolbar';
import { useNow } from './use-now';
import { useView } from './use-view';

interface TimelineProps {
  lanes: LaneInput[];
  connection: Connection;
  /** About how long a live run will last, so that the axis need not keep growing. */
  expectedMs?: number;
}

/** A callback that never changes and runs the latest `callback`, so that a tick of the clock leaves memoised parts alone. */
function useSteady<Argument>(callback: (argument: Argument) => void) {
  const latest = useRef(callback);
  useLayoutEffect(() => {
    latest.current = callback;
  });
  return useCallback((argument: Argument) => latest.current(argument), []);
}

export function Timeline({ lanes: inputs, connection, expectedMs }: TimelineProps) {
  const t = useT(messages);
  const lanes = useMemo(() => inputs.map(laneOf), [inputs]);
  const spans = useMemo(() => lanes.flatMap((lane) => lane.spans).sort((a, b) => a.start - b.start), [lanes]);
  const live = connection !== 'ended';
  const now = useNow(
    Math.max(...lanes.map(({ lastAt }) => lastAt)),
    connection === 'live',
    spans.length < 500 ? 50 : 500,
  );
  const viewport = useView(extentOf(now, live, expectedMs), now, live);
  const { view, following } = viewport;
  const [showCritical, setShowCritical] = useState(false);
  const [helpOpen, setHelpOpen] = useState(false);
  const [selectedId, setSelectedId] = useQueryState('span', parseAsString.withOptions({ history: 'replace' }));
  const selectedIndex = useMemo(() => spans.findIndex(({ id }) => id === selectedId), [spans, selectedId]);
  const selected = spans[selectedIndex];
  const selectedLane = selected && lanes[selected.lane];

  const select = useSteady((span: Span | undefined) => {
    if (!span) return;
    void setSelectedId(span.id);
    viewport.reveal(span);
  });
  const pick = useSteady(({ span, count, start, end }: Bar) => {
    select(span);
    // The explanation comes first: a zoom redraws every bar.
    if (count > 1) startTransition(() => viewport.frame(start, end));
  });
  const list = useRef<HTMLDivElement>(null);
  const deselect = useSteady<void>(() => {
    void setSelectedId(null);
    // The explanation may hold the focus, which would otherwise fall back to the top of the page.
    list.current?.focus({ preventScroll: true });
  });
  const anchor = selected ? Math.min(1, Math.max(0, shareOf(selected.start, view))) : 0.5;
  const commands: Commands = {
    next: () => select(spans[selectedIndex + 1]),
    previous: () => select(spans[Math.max(0, selectedIndex - 1)]),
    first: () => select(spans[0]),
    last: () => select(spans.at(-1)),
    nextMiss: () => select(spans.slice(selectedIndex + 1).find(missOf) ?? spans.find(missOf)),
    deselect,
    earlier: () => viewport.pan(-0.2),
    later: () => viewport.pan(0.2),
    zoomIn: () => viewport.zoom(1.6, anchor),
    zoomOut: () => viewport.zoom(1 / 1.6, anchor),
    zoomToSpan: () => selected && viewport.frame(selected.start, selected.end ?? now),
    fit: viewport.fit,
    follow: () => viewport.toggleFollowing(),
    critical: () => setShowCritical(!showCritical),
    help: () => setHelpOpen(true),
  };
  function onKeyDown(event: KeyboardEvent) {
    const command = commandOf(event.key);
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    commands[command]();
  }
  const baseline = lanes.length > 1 ? lanes[0] : undefined;

  return (
    <div className={clsx('flex items-start gap-4', selected && 'max-xl:mb-[45dvh]')}>
      <section
        aria-label={t('timeline')}
        tabIndex={-1}
        onKeyDown={onKeyDown}
        className="bg-surface min-w-0 flex-1 overflow-hidden rounded-lg border shadow-xs outline-none"
      >
        <Toolbar {...{ commands, connection, following, showCritical }} />
        <Plot viewport={viewport} now={live ? now : undefined}>
          {(pixels) =>
            lanes.map((lane, index) => (
              <LaneView
                key={index}
                {...{ lane, view, now, pixels, showCritical, selected }}
                baselineAt={baseline && (baseline.ended ? baseline.lastAt : now)}
                onPick={pick}
              />
            ))
          }
        </Plot>
        {spans.length > 0 && (
          <SpanList {...{ spans, lanes, selectedIndex, following }} scroller={list} onSelect={select} />
        )}
      </section>
      {selected && selectedLane && (
        <Inspector span={selected} lane={selectedLane} onSelect={select} onClose={deselect} />
      )}
      <ShortcutHelp open={helpOpen} onClose={() => setHelpOpen(false)} />
    </div>
  );
}
