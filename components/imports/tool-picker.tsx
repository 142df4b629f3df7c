import { Play } from 'lucide-react';
import { useState } from 'react';
import { useT } from '@/components/i18n';
import { Button, Card, Checkbox, Select } from '@/components/ui';
import { messages } from './messages';
import type { Report } from './types';

const DEPTHS = [0, 2, 4, 6];

interface ToolPickerProps {
  report: Report;
  disabled: boolean;
  onReplay: (choice: { readOnly: string[]; runAhead: number }) => void;
}

export function ToolPicker({ report: { tools, replayed }, disabled, onReplay }: ToolPickerProps) {
  const t = useT(messages);
  const [readOnly, setReadOnly] = useState(tools.filter((tool) => tool.readOnly).map((tool) => tool.name));
  const [runAhead, setRunAhead] = useState(replayed?.runAhead?.depth ?? 0);
  const depths = [...new Set([...DEPTHS, runAhead])].sort((a, b) => a - b);
  return (
    <Card title={t('picker.title')} description={t('picker.description')}>
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(20rem,100%),1fr))] gap-x-8 gap-y-1">
        {tools.map(({ name, calls }) => (
          <li key={name} className="flex items-center justify-between gap-3">
            <Checkbox
              label={<span className="font-mono text-xs wrap-anywhere">{name}</span>}
              checked={readOnly.includes(name)}
              disabled={disabled}
              onChange={(checked) =>
                setReadOnly(checked ? [...readOnly, name] : readOnly.filter((other) => other !== name))
              }
            />
            <span className="text-muted text-xs whitespace-nowrap tabular-nums">
              {t('picker.calls', { count: calls })}
            </span>
          </li>
        ))}
      </ul>
      <div className="mt-4 flex flex-wrap items-center gap-2">
        <Button
          variant={replayed ? 'secondary' : 'primary'}
          icon={Play}
          disabled={disabled || !readOnly.length}
          onClick={() => onReplay({ readOnly, runAhead })}
        >
          {t('picker.replay')}
        </Button>
        <Select
          aria-label={t('ahead.title')}
          value={`${runAhead}`}
          disabled={disabled}
          onChange={(depth) => setRunAhead(Number(depth))}
          options={depths.map((depth) => ({ value: `${depth}`, label: t('picker.runAhead', { depth }) }))}
        />
      </div>
    </Card>
  );
}
