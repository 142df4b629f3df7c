import { useT } from '@/components/i18n';
import { Card, CodeBlock } from '@/components/ui';
import { messages } from './messages';

export function OtherWays() {
  const t = useT(messages);
  const exporter = [
    `OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=${location.origin}/v1/traces`,
    'OTEL_EXPORTER_OTLP_TRACES_HEADERS="Authorization=Bearer%20KEY"',
  ];
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <Card title={t('ways.otlp')} description={t('ways.otlpHow')}>
        <CodeBlock text={exporter.join('\n')} />
      </Card>
      <Card title={t('ways.terminal')} description={t('ways.terminalHow')}>
        <CodeBlock text="forerun replay runs.jsonl --read-only NAME,NAME" />
      </Card>
    </div>
  );
}
