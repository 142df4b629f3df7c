import { Factory, FileSearch, Landmark } from 'lucide-react';
import * as Radio from 'radix-ui/radio-group';
import { useT } from '@/components/i18n';
import type { JobId } from '@/server/demo/types';
import { messages } from './messages';

const ICONS = { shortage: Factory, credit: Landmark, audit: FileSearch };

interface JobPickerProps {
  jobs: { id: JobId }[];
  value: JobId;
  onChange: (id: string) => void;
}

export function JobPicker({ jobs, value, onChange }: JobPickerProps) {
  const t = useT(messages);
  return (
    <Radio.Root
      aria-label={t('job')}
      value={value}
      onValueChange={onChange}
      className="grid gap-2 md:grid-cols-3 md:gap-3"
    >
      {jobs.map(({ id }) => {
        const Icon = ICONS[id];
        return (
          <Radio.Item
            key={id}
            value={id}
            className="group bg-surface hover:border-edge aria-checked:border-accent aria-checked:ring-accent/20 flex items-start gap-2.5 rounded-lg border px-3 py-2 text-left shadow-xs aria-checked:ring-2"
          >
            <Icon aria-hidden className="text-muted group-aria-checked:text-accent mt-0.5 size-4 shrink-0" />
            <span>
              <span className="block font-semibold">{t(`jobs.${id}.name`)}</span>
              <span className="text-muted block text-xs">{t(`jobs.${id}.about`)}</span>
            </span>
          </Radio.Item>
        );
      })}
    </Radio.Root>
  );
}
