import clsx from 'clsx';
import { Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { useT } from '@/components/i18n';
import { Button } from '@/components/ui';
import { messages } from './messages';

interface DropZoneProps {
  /** The screen has nothing else to show yet. */
  roomy: boolean;
  maxMegabytes: number;
  onFiles: (files: File[]) => void;
}

export function DropZone({ roomy, maxMegabytes, onFiles }: DropZoneProps) {
  const t = useT(messages);
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const take = (files: FileList | null) => files?.length && onFiles([...files]);
  return (
    <div
      onDragOver={(event) => (event.preventDefault(), setOver(true))}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => (event.preventDefault(), setOver(false), take(event.dataTransfer.files))}
      className={clsx(
        'flex items-center gap-x-4 gap-y-3 rounded-lg border border-dashed',
        roomy ? 'flex-col px-6 py-14 text-center' : 'flex-wrap px-4 py-3',
        over ? 'border-accent bg-accent/5' : 'border-edge bg-surface',
      )}
    >
      <Upload aria-hidden className={clsx('text-muted shrink-0', roomy ? 'size-7' : 'size-5')} />
      <div className={roomy ? 'max-w-xl' : 'min-w-0 flex-1 basis-64'}>
        <p className="font-semibold">{t(roomy ? 'drop.first' : 'drop.more')}</p>
        <p className="text-muted mt-0.5 text-xs">{t('drop.formats', { megabytes: maxMegabytes })}</p>
      </div>
      <Button variant={roomy ? 'primary' : 'secondary'} onClick={() => input.current?.click()}>
        {t('drop.choose')}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          take(target.files);
          target.value = '';
        }}
      />
    </div>
  );
}
