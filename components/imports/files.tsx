import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useProject, useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Button, Card, DataTable, Dialog, IconButton } from '@/components/ui';
import { messages } from './messages';
import type { Overview } from './types';

type File = Overview['files'][number];

function Problems({ file: { name, summary } }: { file: File }) {
  const t = useT(messages);
  return (
    <details className="mt-1 text-xs">
      <summary className="text-warning cursor-pointer">{t('files.leftOut', { count: summary.problemCount })}</summary>
      <ul className="text-muted mt-1 font-mono">
        {summary.problems.map(({ line, cause }, index) => (
          <li key={index}>{`${name}:${line}: ${cause}`}</li>
        ))}
      </ul>
    </details>
  );
}

export function Files({ files, disabled }: { files: File[]; disabled: boolean }) {
  const t = useT(messages);
  const format = useFormat();
  const projectId = useProject();
  const [doomed, setDoomed] = useState<File>();
  const remove = useMutation(useTRPC().imports.removeFile.mutationOptions({ onSettled: () => setDoomed(undefined) }));
  const nameOf = (file?: File) => file?.name ?? t('files.otlp');
  return (
    <Card flush title={t('files.title')} description={t('files.description')}>
      <DataTable
        label={t('files.title')}
        rows={files}
        rowKey={(file) => file.id}
        columns={[
          {
            id: 'name',
            header: t('files.name'),
            className: 'min-w-48 wrap-anywhere',
            cell: (file) => (
              <>
                {nameOf(file)}
                {file.summary.problemCount > 0 && <Problems file={file} />}
              </>
            ),
          },
          {
            id: 'format',
            header: t('files.format'),
            cell: (file) => file.summary.formats.map((id) => t(`format.${id}`)).join(', '),
          },
          { id: 'added', header: t('files.added'), numeric: true, cell: (file) => format.number(file.added) },
          { id: 'known', header: t('files.known'), numeric: true, cell: (file) => format.number(file.known) },
          { id: 'bytes', header: t('files.stored'), numeric: true, cell: (file) => format.bytes(file.bytes) },
          { id: 'at', header: t('files.at'), numeric: true, cell: (file) => format.dayAndTime(file.at) },
          {
            id: 'remove',
            header: <span className="sr-only">{t('files.remove')}</span>,
            className: 'w-0 py-1!',
            cell: (file) => (
              <IconButton
                label={t('files.removeFile', { name: nameOf(file) })}
                icon={Trash2}
                disabled={disabled}
                onClick={() => setDoomed(file)}
              />
            ),
          },
        ]}
      />
      <Dialog
        open={Boolean(doomed)}
        onClose={() => setDoomed(undefined)}
        title={t('files.removeFile', { name: nameOf(doomed) })}
        description={t('files.consequence')}
        footer={
          <>
            <Button onClick={() => setDoomed(undefined)}>{t('cancel')}</Button>
            <Button
              variant="danger"
              busy={remove.isPending}
              onClick={() => doomed && remove.mutate({ projectId, fileId: doomed.id })}
            >
              {t('files.remove')}
            </Button>
          </>
        }
      />
    </Card>
  );
}
