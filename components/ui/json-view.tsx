import { useState } from 'react';
import { useT } from '@/components/i18n';
import { Button, CopyButton } from './button';
import { messages } from './messages';
import { readable } from './readable';

const PREVIEW_CHARACTERS = 4000;

export function CodeBlock({ text }: { text: string }) {
  const t = useT(messages);
  const [whole, setWhole] = useState(false);
  const cut = !whole && text.length > PREVIEW_CHARACTERS;
  return (
    <div className="bg-sunken relative min-w-0 rounded-md border">
      <pre
        tabIndex={0}
        className="max-h-72 overflow-auto p-2.5 pr-10 font-mono text-xs wrap-anywhere whitespace-pre-wrap"
      >
        {cut ? `${text.slice(0, PREVIEW_CHARACTERS)}…` : text}
      </pre>
      <CopyButton text={text} className="absolute top-1 right-2" />
      {cut && (
        <Button variant="ghost" size="sm" onClick={() => setWhole(true)}>
          {t('showAll', { count: text.length })}
        </Button>
      )}
    </div>
  );
}

export function JsonView({ value }: { value: unknown }) {
  return <CodeBlock text={readable(value)} />;
}
