import { useFormat, useT } from '@/components/i18n';
import { Card, Meter } from '@/components/ui';
import { messages } from './messages';
import type { Replayed } from './types';

export function Contention({ contention }: { contention: NonNullable<Replayed['contention']> }) {
  const t = useT(messages);
  const format = useFormat();
  const { peak, runs, alone, together, lostTo, proposal } = contention;
  const bars = [
    { label: t('overlap.alone'), share: alone.coverage },
    { label: t('overlap.together'), share: together.coverage },
    ...(proposal ? [{ label: t('overlap.scoped'), share: proposal.coverage }] : []),
  ];
  return (
    <Card title={t('overlap.title')} description={t('overlap.description', { peak, runs })}>
      <div className="grid gap-x-8 gap-y-4 lg:grid-cols-2">
        <div className="flex flex-col gap-3">
          {bars.map(({ label, share }) => (
            <div key={label}>
              <div className="mb-1 flex justify-between gap-3">
                {label}
                <span className="font-medium tabular-nums">{format.percent(share)}</span>
              </div>
              <Meter share={share} tone="call" />
            </div>
          ))}
          <h3 className="mt-1 font-medium">{t(lostTo.length ? 'overlap.lostTo' : 'overlap.noLoss')}</h3>
          <ul className="-mt-2 flex flex-col gap-1">
            {lostTo.slice(0, 8).map(({ tool, hits }) => (
              <li key={tool} className="flex items-baseline justify-between gap-3">
                <span className="font-mono text-xs wrap-anywhere">{tool}</span>
                <span className="tabular-nums">{format.number(hits)}</span>
              </li>
            ))}
          </ul>
        </div>
        {proposal && (
          <div>
            <h3 className="font-medium">{t('overlap.proposed')}</h3>
            <p className="text-muted mt-0.5 mb-2 text-xs">{t('overlap.check')}</p>
            <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 font-mono text-xs wrap-anywhere">
              {Object.entries(proposal.scopes).map(([tool, scopes]) => (
                <div key={tool} className="contents">
                  <dt>{tool}</dt>
                  <dd className="text-muted">{scopes.join(', ')}</dd>
                </div>
              ))}
            </dl>
          </div>
        )}
      </div>
    </Card>
  );
}
