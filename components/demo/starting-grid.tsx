import clsx from 'clsx';
import { useT } from '@/components/i18n';
import { Card } from '@/components/ui';
import { colourOf, OUTCOME_ICONS, type Outcome } from '@/components/ui/tones';
import type { Lane } from '@/server/demo/types';
import { messages } from './messages';

type Block = [outcome: Outcome, column: number, columns: number, row: number];

/** Three turns and two reads in each lane: a drawing of the idea, with no time scale. */
const SKETCHES: Record<Lane, Block[]> = {
  serial: [
    ['think', 1, 4, 1],
    ['call', 5, 2, 2],
    ['think', 7, 4, 1],
    ['call', 11, 2, 2],
    ['think', 13, 4, 1],
  ],
  speculative: [
    ['think', 1, 4, 1],
    ['commit', 1, 2, 2],
    ['think', 5, 4, 1],
    ['commit', 5, 2, 2],
    ['think', 9, 4, 1],
  ],
  'run-ahead': [
    ['think', 1, 4, 1],
    ['commit', 1, 2, 3],
    ['think', 3, 4, 2],
    ['commit', 3, 2, 3],
    ['think', 5, 4, 1],
  ],
};

/** What stands in the timeline's place before the first race. */
export function StartingGrid({ lanes }: { lanes: readonly Lane[] }) {
  const t = useT(messages);
  return (
    <Card title={t('ready')} description={t('readyNext')} flush>
      <div className="divide-y">
        {lanes.map((lane) => (
          <div key={lane} className="grid items-center gap-x-8 gap-y-3 px-4 py-6 md:grid-cols-[15rem_1fr]">
            <div>
              <h3 className="font-semibold">{t(`lane.${lane}`)}</h3>
              <p className="text-muted">{t(`laneAbout.${lane}`)}</p>
            </div>
            <div aria-hidden className="grid grid-cols-16 gap-1">
              {SKETCHES[lane].map(([outcome, column, columns, row], index) => {
                const Icon = OUTCOME_ICONS[outcome];
                return (
                  <span
                    key={index}
                    style={{ gridColumn: `${column} / span ${columns}`, gridRow: row, color: colourOf(outcome) }}
                    className={clsx(
                      'flex h-6 items-center gap-1.5 rounded-sm border border-current/40 bg-current/10 px-1.5',
                      outcome === 'commit' && 'hatched',
                    )}
                  >
                    <Icon className="size-3 shrink-0" />
                    <span className="text-ink truncate text-xs max-sm:hidden">
                      {t(outcome === 'think' ? 'sketch.model' : 'sketch.tool')}
                    </span>
                  </span>
                );
              })}
            </div>
          </div>
        ))}
      </div>
    </Card>
  );
}
