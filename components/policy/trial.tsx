import { useMutation, useQuery } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import { useState } from 'react';
import { useProject, useTRPC, type Inputs, type Outputs } from '@/components/api';
import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Button, Card, Checkbox, DataTable, Field, Notice, OutcomeBadge, QueryState } from '@/components/ui';
import { ReasonBadge, Select, Stat, Stats } from '@/components/ui';
import { messages } from './messages';

type Result = Outputs['policy']['tryRules'];

function Outcome({ call }: { call?: Result['draft']['calls'][number] }) {
  if (!call?.outcome) return <OutcomeBadge outcome="call" />;
  return call.outcome === 'commit' ? <OutcomeBadge outcome="commit" /> : <ReasonBadge reason={call.outcome} />;
}

function Comparison({ saved, draft }: Result) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const { percent, duration } = useFormat();
  const figures = [
    ['coverage', words('figure.coverage'), percent],
    ['hitRate', words('figure.hitRate'), percent],
    ['wasteRate', words('figure.wasteRate'), percent],
    ['timeSavedMs', words('figure.timeSaved'), duration],
  ] as const;
  return (
    <>
      <Stats>
        {figures.map(([key, label, show]) => (
          <Stat
            key={key}
            label={label}
            value={show(draft.figures[key])}
            detail={t('trial.was', { value: show(saved.figures[key]) })}
          />
        ))}
      </Stats>
      <div className="max-h-96 overflow-y-auto rounded-lg border">
        <DataTable
          label={t('trial.calls')}
          rows={draft.calls.map((call, index) => ({ ...call, index }))}
          rowKey={({ index }) => String(index)}
          columns={[
            { id: 'tool', header: t('trial.calls'), cell: ({ tool }) => <code className="text-xs">{tool}</code> },
            { id: 'saved', header: t('trial.saved'), cell: ({ index }) => <Outcome call={saved.calls[index]} /> },
            { id: 'draft', header: t('trial.draft'), cell: (call) => <Outcome call={call} /> },
          ]}
        />
      </div>
    </>
  );
}

export function Trial({ draft }: Pick<Inputs['policy']['tryRules'], 'draft'>) {
  const t = useT(messages);
  const format = useFormat();
  const trpc = useTRPC();
  const projectId = useProject();
  const sessions = useQuery(trpc.sessions.list.queryOptions({ projectId, limit: 100 }));
  const trial = useMutation(trpc.policy.tryRules.mutationOptions({ meta: { showsError: true } }));
  const [chosen, setChosen] = useState<string>();
  const [withModel, setWithModel] = useState(false);
  return (
    <Card title={t('trial.title')} description={t('trial.about')}>
      <QueryState query={sessions} rows={1}>
        {({ items }) => {
          const options = items
            .filter(({ figures, status }) => figures.calls > 0 && status !== 'live')
            .map(({ key, startedAt, title, sessionId }) => ({
              value: key,
              label: `${format.dateTime(startedAt)} · ${title ?? sessionId}`,
            }));
          const sessionKey = chosen ?? options[0]?.value;
          if (!sessionKey) return <p className="text-muted">{t('trial.noSessions')}</p>;
          const asked = { projectId, sessionKey, draft, withModel };
          const isCurrent = JSON.stringify(trial.variables) === JSON.stringify(asked);
          return (
            <div className="flex flex-col gap-4">
              <div className="flex flex-wrap items-end gap-x-4 gap-y-2">
                <Field label={t('trial.session')} className="max-w-xl flex-1 basis-64">
                  <Select value={sessionKey} options={options} onChange={setChosen} />
                </Field>
                <Checkbox label={t('trial.withModel')} checked={withModel} onChange={setWithModel} className="h-8" />
                <Button
                  icon={FlaskConical}
                  busy={trial.isPending}
                  onClick={(event) => {
                    setChosen(sessionKey);
                    if (event.currentTarget.form?.reportValidity()) trial.mutate(asked);
                  }}
                >
                  {t('trial.run')}
                </Button>
              </div>
              {isCurrent && trial.error && <Notice tone="danger">{trial.error.message}</Notice>}
              {isCurrent && trial.data && <Comparison {...trial.data} />}
            </div>
          );
        }}
      </QueryState>
    </Card>
  );
}
