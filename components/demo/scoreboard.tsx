import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Stat, Stats } from '@/components/ui';
import { messages } from './messages';
import { readWaitOf, type Standing } from './standings';

const HINTS = { serial: undefined, speculative: 'ceilingHint', 'run-ahead': 'aheadHint' } as const;

export function Scoreboard({ standings }: { standings: Standing[] }) {
  const t = useT(messages);
  const shared = useT(outcomeMessages);
  const format = useFormat();
  const serial = standings.find(({ lane }) => lane === 'serial');
  const figures = standings.find(({ lane }) => lane === 'speculative')?.figures;
  if (!serial || !figures) return null;
  const serialMs = serial.finish?.error === undefined ? serial.finish?.durationMs : undefined;
  const readMs = readWaitOf(serial.events);

  function detailOf({ lane, finish, figures }: Standing) {
    if (!finish) return t('running', { calls: figures.calls });
    if (finish.error !== undefined) return t('failed');
    if (serialMs === undefined) return t('finished');
    if (lane === 'serial') return t('baseline', { time: format.duration(readMs) });
    const speedUp = format.speedUp(serialMs / finish.durationMs);
    return lane === 'speculative'
      ? t('speedUp', { speedUp, ceiling: format.speedUp(serialMs / (serialMs - readMs)) })
      : t('speedUpAhead', { speedUp, turns: figures.modelDiscards });
  }

  const { commits, launches, reads } = figures;
  return (
    <Stats>
      {standings.map((standing) => {
        const { lane, finish } = standing;
        const hint = HINTS[lane];
        const durationMs = finish?.error === undefined ? finish?.durationMs : undefined;
        const won = lane !== 'serial' && durationMs !== undefined && durationMs < (serialMs ?? Infinity);
        return (
          <Stat
            key={lane}
            label={t(`lane.${lane}`)}
            hint={hint && t(hint)}
            value={format.duration(durationMs)}
            tone={won ? 'commit' : undefined}
            detail={detailOf(standing)}
          />
        );
      })}
      <Stat
        label={shared('figure.hitRate')}
        hint={`${shared('meaning.hitRate')} ${t('ofSpeculative')}`}
        value={format.percent(figures.hitRate)}
        detail={t('hits', { commits, launches })}
      />
      <Stat
        label={shared('figure.coverage')}
        hint={`${shared('meaning.coverage')} ${t('ofSpeculative')}`}
        value={format.percent(figures.coverage)}
        detail={t('covered', { commits, reads })}
      />
    </Stats>
  );
}
