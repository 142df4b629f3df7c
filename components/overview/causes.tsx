import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Card } from '@/components/ui';
import { useDrill, type Overview } from './filter';
import { messages } from './messages';
import { Ranking } from './ranking';

const WRITES_SHOWN = 8;

export function MissedTime({ overview }: { overview: Overview }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const drill = useDrill(overview);
  const { misses, lostTo } = overview.current;
  const cost = ({ ms, count }: { ms: number; count: number }) => ({
    amount: ms,
    shown: t('missed.cost', { time: format.duration(ms), count }),
  });

  return (
    <Card title={t('missed.title')} description={t('missed.note')}>
      <Ranking
        tone="call"
        empty={t('missed.none')}
        ranks={misses.map((miss) => ({
          label: words(`reason.${miss.cause}`),
          note: words(`why.${miss.cause}`),
          href: drill({ outcome: `miss:${miss.cause}` }),
          ...cost(miss),
        }))}
      />
      {lostTo.length > 0 && (
        <>
          <h3 className="mt-5 mb-2 border-t pt-3 font-semibold">{t('missed.writes')}</h3>
          <Ranking
            tone="write"
            empty={t('missed.none')}
            ranks={lostTo.slice(0, WRITES_SHOWN).map((loss) => ({
              label: loss.write,
              note: t('missed.byOthers', { count: loss.byOthers }),
              href: drill({ outcome: `lostTo:${loss.write}` }),
              ...cost(loss),
            }))}
          />
        </>
      )}
    </Card>
  );
}

export function Reasons({ overview, of }: { overview: Overview; of: 'discard' | 'skip' }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const drill = useDrill(overview);
  const { current, previous } = overview;

  return (
    <Card title={t(`reasons.${of}`)}>
      <Ranking
        tone={of}
        empty={t('reasons.none')}
        ranks={current[`${of}s`].map(({ reason, count }, index) => ({
          label: words(`reason.${reason}`),
          note: previous.figures.calls > 0 && t('before', { figure: format.number(previous[`${of}s`][index]?.count) }),
          amount: count,
          shown: format.number(count),
          href: drill({ outcome: `${of}:${reason}` }),
        }))}
      />
    </Card>
  );
}
