import Link from 'next/link';
import { useHref } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Card, Facts } from '@/components/ui';
import { useDrill, type Overview, type ToolRow } from './filter';
import { messages } from './messages';

interface PanelProps {
  title: string;
  /** Where there is nothing to show, this says how to switch the feature on. */
  off: string;
  shown?: { figure: string; meaning: string; facts: [string, string][]; href: string };
}

function Panel({ title, off, shown }: PanelProps) {
  const t = useT(messages);
  const href = useHref();
  const link = shown && (
    <Link className="link text-xs" href={shown.href} aria-label={t('sessionsOf', { title })}>
      {t('sessions')}
    </Link>
  );
  return (
    <Card title={title} actions={link}>
      {shown ? (
        <>
          <p className="text-2xl font-semibold tracking-tight tabular-nums">{shown.figure}</p>
          <p className="text-muted mb-3 text-xs">{shown.meaning}</p>
          <Facts items={shown.facts} />
        </>
      ) : (
        <p className="text-muted">
          {off}{' '}
          <Link className="link" href={href('/policy')}>
            {t('toPolicy')}
          </Link>
        </p>
      )}
    </Card>
  );
}

export function MeasuredGain({ overview }: { overview: Overview }) {
  const t = useT(messages);
  const format = useFormat();
  const drill = useDrill(overview);
  const { control, speculative, speedUp, interval, minSessions } = overview.gain;
  const arm = ({ msPerCall, sessions }: typeof control) =>
    t('gain.arm', { time: format.duration(msPerCall), sessions });
  const shown: PanelProps['shown'] = {
    figure: format.speedUp(speedUp),
    meaning: interval
      ? t('gain.interval', { low: format.speedUp(interval.low), high: format.speedUp(interval.high) })
      : t('gain.tooFew', { minSessions }),
    facts: [
      [t('gain.control'), arm(control)],
      [t('gain.speculative'), arm(speculative)],
    ],
    href: drill({ control: true }),
  };
  return <Panel title={t('gain.title')} off={t('gain.off')} shown={control.sessions ? shown : undefined} />;
}

export function RunAhead({ overview }: { overview: Overview }) {
  const t = useT(messages);
  const format = useFormat();
  const drill = useDrill(overview);
  const { modelLaunches, modelCommits, modelDiscards, modelSavedMs, wastedTokens, extraModelCalls } =
    overview.current.figures;
  const open = modelLaunches - modelCommits - modelDiscards;
  const shown: PanelProps['shown'] = {
    figure: format.duration(modelSavedMs),
    meaning: t('ahead.meaning', { tokens: wastedTokens }),
    facts: [
      [
        t('ahead.turns'),
        t('charts.account', { launches: modelLaunches, commits: modelCommits, discards: modelDiscards, open }),
      ],
      [t('ahead.extra'), format.percent(extraModelCalls)],
    ],
    href: drill({ outcome: modelCommits ? 'modelCommits' : 'modelDiscards' }),
  };
  return <Panel title={t('ahead.title')} off={t('ahead.off')} shown={modelLaunches ? shown : undefined} />;
}

export function Freshness({ overview, tools }: { overview: Overview; tools: ToolRow[] }) {
  const t = useT(messages);
  const format = useFormat();
  const drill = useDrill(overview);
  const { audits, auditsDiffered } = overview.current.figures;
  const shown: PanelProps['shown'] = {
    figure: format.percent(auditsDiffered / audits),
    meaning: t('audit.meaning', { differed: auditsDiffered, audits }),
    facts: tools
      .filter(({ figures }) => figures.auditsDiffered > 0)
      .map(({ tool, figures }) => [
        tool,
        t('audit.ofTool', { differed: figures.auditsDiffered, audits: figures.audits }),
      ]),
    href: drill({ outcome: auditsDiffered ? 'auditsDiffered' : 'commits' }),
  };
  return <Panel title={t('audit.title')} off={t('audit.off')} shown={audits ? shown : undefined} />;
}
