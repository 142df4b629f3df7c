import { useEffect, useRef, useState } from 'react';

export interface Received {
  added: number;
  known: number;
  tools: number;
  problemCount: number;
}

export type Outcome = { name: string } & ({ received: Received } | { error: string });

/** `fetch` cannot tell how much of a body has gone. The server reads as it receives, so this is the real progress. */
function send(projectId: string, file: File, signal: AbortSignal, onProgress: (share: number) => void) {
  return new Promise<Outcome | undefined>((resolve) => {
    const request = new XMLHttpRequest();
    request.open('POST', `/api/imports/${encodeURIComponent(projectId)}/files?name=${encodeURIComponent(file.name)}`);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onloadend = () => {
      const answer = request.response as (Received & { error?: { message: string } }) | null;
      if (signal.aborted) resolve(undefined);
      else if (request.status === 200 && answer) resolve({ name: file.name, received: answer });
      else resolve({ name: file.name, error: answer?.error?.message ?? '' });
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}

interface Options {
  maxBytes: number;
  tooLarge: string;
  onDone: (outcomes: Outcome[]) => void;
}

export function useUpload(projectId: string, { maxBytes, tooLarge, onDone }: Options) {
  const [sending, setSending] = useState<{ name: string; share: number }>();
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const cancel = useRef<AbortController>(null);
  useEffect(() => () => cancel.current?.abort(), []);

  async function upload(files: File[]) {
    const { signal } = (cancel.current = new AbortController());
    const done: Outcome[] = [];
    setOutcomes([]);
    for (const file of files) {
      const { name } = file;
      setSending({ name, share: 0 });
      const outcome =
        file.size > maxBytes
          ? { name, error: `${name}: ${tooLarge}` }
          : await send(projectId, file, signal, (share) => setSending({ name, share }));
      if (!outcome) break;
      setOutcomes([...done, outcome]);
      done.push(outcome);
    }
    setSending(undefined);
    onDone(signal.aborted ? [] : done);
  }

  return { sending, outcomes, upload: (files: File[]) => void upload(files), cancel: () => cancel.current?.abort() };
}
