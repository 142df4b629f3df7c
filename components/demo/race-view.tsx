import { useQuery } from '@tanstack/react-query';
import { useSubscription } from '@trpc/tanstack-react-query';
import { Flag } from 'lucide-react';
import { useMemo } from 'react';
import { useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { Timeline } from '@/components/timeline/timeline';
import { connectionOf, useReceived } from '@/components/timeline/use-stream';
import { ButtonLink, Card, Empty, ErrorState, Loading } from '@/components/ui';
import type { RaceUpdate } from '@/server/demo/types';
import { Answers } from './answers';
import { messages } from './messages';
import { Scoreboard } from './scoreboard';
import { standingOf } from './standings';

/** Where the axis starts out at normal speed. It grows for a longer race. */
const USUAL_RACE_MS = 32_000;

export function RaceView({ raceId }: { raceId: string }) {
  const t = useT(messages);
  const trpc = useTRPC();
  const query = useQuery(trpc.demo.race.queryOptions({ raceId }, { staleTime: 'static' }));
  const race = query.data;
  const [updates, receive] = useReceived<RaceUpdate>();
  const stream = useSubscription(
    trpc.demo.events.subscriptionOptions({ raceId }, { onData: ({ data }) => receive([data]) }),
  );
  const standings = useMemo(() => race?.lanes.map(({ lane }) => standingOf(lane, updates)) ?? [], [race, updates]);
  const lanes = useMemo(
    () =>
      standings.map(({ lane, events }) => ({ title: t(`lane.${lane}`), description: t(`laneAbout.${lane}`), events })),
    [standings, t],
  );

  const error = stream.status === 'error' ? stream.error : query.error;
  if (error?.data?.code === 'NOT_FOUND') {
    return (
      <Card flush>
        <Empty icon={Flag} title={t('forgotten')} action={<ButtonLink href="/sessions">{t('sessions')}</ButtonLink>}>
          {t('forgottenNext')}
        </Empty>
      </Card>
    );
  }
  if (error) return <ErrorState error={error} onRetry={() => location.reload()} />;
  if (!race || updates.length === 0) return <Loading rows={8} />;
  return (
    <>
      <Scoreboard standings={standings} />
      <p className="text-muted -mb-1">
        {t('asked')}: <span className="text-ink">{race.prompt}</span>
        {race.speed > 1 && ` (${t('atSpeed', { speed: race.speed })})`}
      </p>
      <Timeline lanes={lanes} connection={connectionOf(stream.status)} expectedMs={USUAL_RACE_MS / race.speed} />
      <Answers standings={standings} />
    </>
  );
}
