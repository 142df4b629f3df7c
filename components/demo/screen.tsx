'use client';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { parseAsInteger, parseAsString, useQueryStates } from 'nuqs';
import { useEffect, useRef, useState } from 'react';
import { useTRPC, type Outputs } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button, Page, QueryState, Segmented } from '@/components/ui';
import { BatchControl, ConditionsControl } from './controls';
import { JobPicker } from './job-picker';
import { messages } from './messages';
import { RaceView } from './race-view';
import { StartingGrid } from './starting-grid';

const parameters = { job: parseAsString, speed: parseAsInteger, race: parseAsString, span: parseAsString };

export function DemoScreen() {
  const t = useT(messages);
  const catalogue = useQuery(useTRPC().demo.jobs.queryOptions());
  const model = catalogue.data?.model;
  const answer = model && (model.simulated ? t('simulated') : t('realModel', { name: model.name }));
  return (
    <Page title={t('title')} question={t('question')} answer={answer} actions={<BatchControl />}>
      <QueryState query={catalogue}>{(data) => <Demo {...data} />}</QueryState>
    </Page>
  );
}

function Demo({ jobs, speeds, lanes }: Outputs['demo']['jobs']) {
  const t = useT(messages);
  const [chosen, choose] = useQueryStates(parameters);
  const job = jobs.find(({ id }) => id === chosen.job) ?? jobs[0];
  const speed = speeds.find((option) => option === chosen.speed) ?? speeds[0];
  const [raced, setRaced] = useState<string[]>([]);
  const controls = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // On a laptop the last lane would otherwise run below the fold.
    if (chosen.race) controls.current?.scrollIntoView();
  }, [chosen.race]);
  const start = useMutation(
    useTRPC().demo.start.mutationOptions({
      onSuccess(race) {
        setRaced([...raced, race.job]);

        void choose({ race: race.id, span: null });
      },
    }),
  );
  if (!job) return null;
  // A job's first race is a fixed case that shows both a commit and a discard. Later ones are drawn at random.
  const again = raced.includes(job.id);

  return (
    <>
      <JobPicker jobs={jobs} value={job.id} onChange={(id) => void choose({ job: id }, { history: 'replace' })} />
      <div ref={controls} className="flex scroll-mt-2 flex-wrap items-center gap-x-5 gap-y-2 lg:scroll-mt-16">
        <Button
          variant="primary"
          icon={Play}
          busy={start.isPending}
          onClick={() => start.mutate({ job: job.id, speed, seed: again ? undefined : job.showcaseSeed })}
        >
          {t(again ? 'again' : 'start')}
        </Button>
        <div className="flex items-center gap-2">
          <span className="text-muted text-xs">{t('speed')}</span>
          <Segmented
            label={t('speed')}
            value={String(speed)}
            options={speeds.map((option) => ({ value: String(option), label: `${option}×` }))}
            onChange={(option) => void choose({ speed: Number(option) }, { history: 'replace' })}
          />
        </div>
        <ConditionsControl />
      </div>
      {chosen.race ? (
        <div className="flex min-h-[calc(100dvh-8rem)] flex-col gap-4">
          <RaceView key={chosen.race} raceId={chosen.race} />
        </div>
      ) : (
        <StartingGrid lanes={lanes} />
      )}
    </>
  );
}
