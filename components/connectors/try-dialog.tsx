import { isRecord } from '@forerun/engine/events';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { useProject, useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Button, CodeBlock, Dialog, Field, JsonView, Notice, Textarea } from '@/components/ui';
import { messages } from './messages';
import type { ToolSummary } from './types';

const BLANKS: Record<string, unknown> = { integer: 0, number: 0, boolean: false, array: [], object: {} };

/** The required arguments, ready to fill in. */
function blankOf(schema: ToolSummary['schema']) {
  const { required = [], properties = {} } = (schema ?? {}) as {
    required?: string[];
    properties?: Record<string, { type?: string }>;
  };
  return JSON.stringify(
    Object.fromEntries(required.map((name) => [name, BLANKS[properties[name]?.type ?? ''] ?? ''])),
    null,
    2,
  );
}

function objectIn(text: string) {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function TryDialog({ tool, onClose }: { tool: ToolSummary; onClose: () => void }) {
  const [t, format, trpc, projectId] = [useT(messages), useFormat(), useTRPC(), useProject()];
  const [text, setText] = useState(() => blankOf(tool.schema));
  const call = useMutation(trpc.connectors.tryTool.mutationOptions());
  const args = objectIn(text);
  const { data } = call;

  return (
    <Dialog
      open
      shape="side"
      onClose={onClose}
      title={t('tryTool', { name: tool.name })}
      description={tool.description || undefined}
    >
      <div className="flex flex-col gap-3">
        {!tool.readOnly && <Notice tone="warning">{t('tryWrite')}</Notice>}
        <Field label={t('arguments')} error={!args && t('notAnObject')}>
          <Textarea
            rows={6}
            spellCheck={false}
            className="font-mono text-xs"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Field>
        <Button
          variant="primary"
          icon={Play}
          className="self-start"
          disabled={!args}
          busy={call.isPending}
          onClick={() => args && call.mutate({ projectId, tool: tool.name, args })}
        >
          {t('run')}
        </Button>
        {data && (
          <>
            <Notice
              tone={data.failed ? 'danger' : 'commit'}
              title={t(data.failed ? 'failed' : 'answered', { duration: format.duration(data.durationMs) })}
            >
              {data.clipped && t('clipped')}
            </Notice>
            <CodeBlock text={data.text} />
          </>
        )}
        <details>
          <summary className="text-muted mb-2 cursor-pointer">{t('inputSchema')}</summary>
          <JsonView value={tool.schema} />
        </details>
      </div>
    </Dialog>
  );
}
