import type { Outputs } from '@/components/api';
import { useT } from '@/components/i18n';
import { Card } from '@/components/ui';
import type { FieldName } from './fields';
import { messages } from './messages';
import { SettingsForm } from './settings-form';

export type StoredPolicy = Outputs['policy']['get'];

const GROUPS = [
  ['speculation', ['threshold', 'timeoutMs', 'maxAgeMs', 'sessionIdleMs', 'learnOnline']],
  ['load', ['maxInFlightPerUpstream', 'maxWastedCallsPerHour', 'maxWastedCostPerHour']],
  ['runAhead', ['runAhead', 'maxWastedModelCallsPerHour', 'maxWastedTokensPerHour']],
  ['measuring', ['controlShare', 'auditShare']],
] as const satisfies [string, FieldName[]][];

export function ProjectSettings({ version, document, defaults }: StoredPolicy) {
  const t = useT(messages);
  return (
    <SettingsForm id="project" version={version} saved={document} inherited={defaults} place={(values) => values}>
      {(fields) =>
        GROUPS.map(([group, names]) => (
          <Card key={group} title={t(`group.${group}`)} description={t(`about.${group}`)}>
            {fields([...names])}
          </Card>
        ))
      }
    </SettingsForm>
  );
}

export function Privacy({ version, document, defaults }: StoredPolicy) {
  const t = useT(messages);
  return (
    <SettingsForm
      id="privacy"
      version={version}
      saved={{ ...document, ...document.redaction }}
      inherited={{ ...defaults, ...defaults.redaction }}
      place={({ capturePayloads, ...redaction }) => ({ capturePayloads, redaction })}
    >
      {(fields) => (
        <>
          <Card title={t('group.capture')}>{fields(['capturePayloads'])}</Card>
          <Card title={t('group.redaction')} description={t('about.redaction')}>
            {fields(['secrets', 'keys', 'patterns'])}
          </Card>
        </>
      )}
    </SettingsForm>
  );
}
