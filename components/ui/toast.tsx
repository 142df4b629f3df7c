import { CircleAlert, CircleCheck, X } from 'lucide-react';
import * as Radix from 'radix-ui/toast';
import { useEffect, useState } from 'react';
import { useT } from '@/components/i18n';
import { messages } from './messages';

interface Note {
  text: string;
  failed: boolean;
}

let show: ((note: Note) => void) | undefined;

export const toast = Object.assign((text: string) => show?.({ text, failed: false }), {
  error: (text: string) => show?.({ text, failed: true }),
});

export function Toaster() {
  const t = useT(messages);
  const [notes, setNotes] = useState<Note[]>([]);
  const without = (all: Note[], note: Note) => all.filter(({ text }) => text !== note.text);
  useEffect(() => {
    show = (note) => setNotes((all) => [...without(all, note).slice(-2), note]);
  }, []);
  return (
    <Radix.Provider label={t('notification')}>
      {notes.map((note) => (
        <Radix.Root
          key={note.text}
          duration={note.failed ? 12_000 : 4000}
          onOpenChange={() => setNotes((all) => without(all, note))}
          className="bg-surface pointer-events-auto flex items-start gap-2 rounded-lg border p-3 shadow-lg"
        >
          {note.failed ? (
            <CircleAlert aria-hidden className="text-danger mt-0.5 size-4 shrink-0" />
          ) : (
            <CircleCheck aria-hidden className="text-commit mt-0.5 size-4 shrink-0" />
          )}
          <Radix.Description className="flex-1 wrap-anywhere whitespace-pre-line">{note.text}</Radix.Description>
          <Radix.Close aria-label={t('close')} className="text-muted -m-0.5 rounded p-1">
            <X aria-hidden className="size-4" />
          </Radix.Close>
        </Radix.Root>
      ))}
      <Radix.Viewport className="fixed bottom-4 left-1/2 z-60 flex w-96 max-w-[calc(100vw-2rem)] -translate-x-1/2 flex-col gap-2" />
    </Radix.Provider>
  );
}
