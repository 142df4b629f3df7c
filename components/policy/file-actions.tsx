import { Download, Upload } from 'lucide-react';
import { useRef } from 'react';
import { useMayOperate } from '@/components/access/use-me';
import { useProject } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button, download, toast } from '@/components/ui';
import { messages } from './messages';
import type { StoredPolicy } from './settings';
import { useProposal } from './use-proposal';

const MAX_FILE_BYTES = 4 * 2 ** 20;

export function FileActions({ version, document }: StoredPolicy) {
  const t = useT(messages);
  const projectId = useProject();
  const mayOperate = useMayOperate();
  const picker = useRef<HTMLInputElement>(null);
  const { propose, dialog } = useProposal();

  async function open(file: File) {
    if (file.size > MAX_FILE_BYTES) return toast.error(t('fileTooLarge', { name: file.name }));
    // Fatal, since a misread redaction rule would match nothing and say nothing.
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
    propose({ action: 'import', text });
  }

  return (
    <>
      <Button
        icon={Download}
        onClick={() => download(`${projectId}-policy-v${version}.json`, `${JSON.stringify(document, null, 2)}\n`)}
      >
        {t('export')}
      </Button>
      {mayOperate && (
        <Button icon={Upload} onClick={() => picker.current?.click()}>
          {t('import')}
        </Button>
      )}
      <input
        ref={picker}
        hidden
        type="file"
        accept=".json,application/json"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) open(file).catch(() => toast.error(t('notUtf8', { name: file.name })));
          target.value = '';
        }}
      />
      {dialog}
    </>
  );
}
