import { useFormat, useT } from '@/components/i18n';
import { OutcomeBadge } from '@/components/ui';
import { boxOf, styleOf, type Bar, type View } from './geometry';
import type { Lane } from './lanes';
import { messages } from './messages';
import type { Span } from './spans';
import { TrackRow } from './track-row';

const COUNTS = [
  ['commits', 'commit'],
  ['discards', 'discard'],
  ['modelCommits', 'commit'],
  ['modelDiscards', 'discard'],
] as const;

interface LaneViewProps {
  lane: Lane;
  view: View;
  now: number;
  pixels: number;
  /** How far the first lane of a race has come. */
  baselineAt?: number;
  showCritical: boolean;
  selected?: Span;
  onPick: (bar: Bar) => void;
}

export function LaneView({ lane, view, now, pixels, baselineAt, showCritical, selected, onPick }: LaneViewProps) {
  const t = useT(messages);
  const format = useFormat();

  const racing = baselineAt !== undefined;
  const ahead = racing && lane.ended && baselineAt > lane.lastAt && boxOf(lane.lastAt, baselineAt, view);
  return (
    <div role="group" aria-label={lane.title} className="border-t">
      {lane.title && (
        <div className="bg-canvas relative flex min-h-8 flex-wrap items-center gap-x-2 border-b px-3 py-1">
          <h2 className="font-semibold">{lane.title}</h2>
          <p className="text-muted flex-1 basis-40 text-xs max-sm:hidden">{lane.description}</p>
          {COUNTS.map(
            ([counter, outcome]) =>
              lane.figures[counter] > 0 && (
                <OutcomeBadge key={counter} outcome={outcome}>
                  {t(`count.${counter}`, { count: lane.figures[counter] })}
                </OutcomeBadge>
              ),
          )}
        </div>
      )}
      <div className="relative min-h-14 py-1">
        {ahead && ahead.width > 0 && (
          <div className="absolute inset-y-1.5 right-3 left-(--gutter)">
            <div
              style={styleOf(ahead)}
              className="hatched text-commit absolute inset-y-0 grid place-items-center overflow-hidden rounded-r border-l-2 border-current"
            >
              {ahead.width * pixels > 56 && (
                <span className="bg-surface rounded px-1.5 py-0.5 text-center text-xs font-semibold tabular-nums">
                  {t('saved', { time: format.duration(baselineAt - lane.lastAt) })}
                </span>
              )}
            </div>
          </div>
        )}
        {lane.tracks.map(
          ({ track, rows }) =>
            !(racing && track === 'messages') && (
              <div key={track} className="flex pr-3">
                <p className="text-muted w-(--gutter) shrink-0 truncate pl-3 text-xs leading-6">
                  {t(`track.${track}`)}
                </p>
                <div className="min-w-0 flex-1">
                  {rows.map((row, index) => (
                    <TrackRow
                      key={index}
                      {...{ row, view, pixels, selected, onPick }}
                      freeUntil={ahead ? lane.lastAt : view.to}
                      now={lane.ended || row.every(({ end }) => end !== undefined) ? lane.lastAt : now}
                      path={showCritical ? lane.critical : undefined}
                    />
                  ))}
                </div>
              </div>
            ),
        )}
      </div>
    </div>
  );
}
