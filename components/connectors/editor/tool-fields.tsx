import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useT } from '@/components/i18n';
import { Button, Field, IconButton, Input, Select, Textarea } from '@/components/ui';
import { METHODS, newTool, replaced, type Draft, type ToolDraft } from './draft';
import { messages } from './messages';
import { ParameterRows } from './parameter-rows';

function OneTool({ tool, onChange }: { tool: ToolDraft; onChange: (fields?: Partial<ToolDraft>) => void }) {
  const t = useT(messages);
  return (
    <div className="flex flex-col gap-3 border-t p-3">
      <div className="flex items-end gap-2">
        <Field label={t('toolName')} className="flex-1">
          <Input
            required
            value={tool.name}
            placeholder="get_order"
            onChange={(event) => onChange({ name: event.target.value })}
          />
        </Field>
        <IconButton icon={Trash2} label={t('removeTool')} onClick={() => onChange()} />
      </div>
      <Field label={t('description')}>
        <Textarea
          rows={1}
          value={tool.description}
          onChange={(event) => onChange({ description: event.target.value })}
        />
      </Field>
      {tool.method ? (
        <div className="flex gap-2">
          <Field label={t('method')}>
            <Select
              options={METHODS.map((value) => ({ value, label: value }))}
              value={tool.method}
              onChange={(method) => onChange({ method })}
            />
          </Field>
          <Field label={t('path')} hint={t('pathHint')} className="flex-1">
            <Input
              required
              value={tool.path}
              placeholder="/orders/{order_id}"
              onChange={(event) => onChange({ path: event.target.value })}
            />
          </Field>
        </div>
      ) : (
        <Field label={t('statement')} hint={t('statementHint')}>
          <Textarea
            required
            rows={3}
            className="font-mono text-xs"
            value={tool.statement}
            placeholder="SELECT * FROM orders WHERE id = $1"
            onChange={(event) => onChange({ statement: event.target.value })}
          />
        </Field>
      )}
      <ParameterRows
        parameters={tool.parameters}
        isSql={!tool.method}
        onChange={(parameters) => onChange({ parameters })}
      />
    </div>
  );
}

/** One tool is open at a time, since a connector may have hundreds. */
export function ToolFields({ draft, onChange }: { draft: Draft; onChange: (tools: ToolDraft[]) => void }) {
  const t = useT(messages);
  const { tools, kind } = draft;
  const [open, setOpen] = useState(tools.length === 1 ? 0 : -1);
  function add() {
    setOpen(tools.length);
    onChange([...tools, newTool(kind)]);
  }
  return (
    <div className="flex flex-col gap-2">
      {tools.map((tool, index) => (
        <div key={index} className="rounded-lg border">
          <button
            type="button"
            aria-expanded={index === open}
            className="w-full truncate px-3 py-2 text-left font-mono text-xs"
            onClick={() => setOpen(index === open ? -1 : index)}
          >
            {tool.name || t('toolNumber', { number: index + 1 })}
          </button>
          {index === open && <OneTool tool={tool} onChange={(fields) => onChange(replaced(tools, index, fields))} />}
        </div>
      ))}
      <Button size="sm" icon={Plus} className="self-start" onClick={add}>
        {t('addTool')}
      </Button>
    </div>
  );
}
