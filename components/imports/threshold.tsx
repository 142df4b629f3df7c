import { GraduationCap } from 'lucide-react';
import { useState } from 'react';
import { useFormat, useT } from '@/components/i18n';
import { Badge, Button, Card, Checkbox, Segmented } from '@/components/ui';
import { Curve } from './curve';
import { messages } from './messages';
import type { Replayed } from './types';

interface ThresholdProps {
  replayed: Replayed;
  /** The project's threshold now. */
  present: number;
  disabled: boolean;
  onApply: (settings: { threshold: number; tools?: Record<string, { scopes: string[] }> }) => void;
}

export function Threshold({ replayed, present, disabled, onApply }: ThresholdProps) {
  const t = useT(messages);
  const format = useFormat();
  const { points, recommended, runs } = replayed.curve;
  const [threshold, setThreshold] = useState(recommended ?? replayed.threshold);
  const [withScopes, setWithScopes] = useState(false);
  const chosen = points.find((point) => point.threshold === threshold);
  const proposed = replayed.contention?.proposal?.scopes;
  const tools = Object.fromEntries(Object.entries(proposed ?? {}).map(([tool, scopes]) => [tool, { scopes }]));
  return (
    <Card title={t('curve.title')} description={t('curve.description', { runs })}>
      <Curve points={points} chosen={threshold} />
      <div className="mt-2 flex flex-wrap items-center gap-x-3 gap-y-2">
        <Segmented
          label={t('curve.threshold')}
          value={`${threshold}`}
          onChange={(value) => setThreshold(Number(value))}
          options={points.map((point) => ({ value: `${point.threshold}`, label: format.number(point.threshold) }))}
        />
        <span role="status">
          {t('curve.gives', {
            coverage: format.percent(chosen?.coverage),
            waste: format.percent(chosen?.wasteRate),
            speedUp: format.speedUp(chosen?.speedUp),
          })}
        </span>
        {threshold === recommended && <Badge tone="commit">{t('curve.recommended')}</Badge>}
        {threshold === present && <Badge>{t('curve.inForce')}</Badge>}
      </div>
      <div className="mt-4 flex flex-wrap items-center gap-x-4 gap-y-2 border-t pt-3">
        <Button
          variant="primary"
          icon={GraduationCap}
          disabled={disabled}
          onClick={() => onApply({ threshold, tools: withScopes ? tools : undefined })}
        >
          {t('curve.apply', { threshold })}
        </Button>
        {proposed && (
          <Checkbox label={t('curve.withScopes')} checked={withScopes} disabled={disabled} onChange={setWithScopes} />
        )}
      </div>
    </Card>
  );
}
