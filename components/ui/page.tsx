import type { ReactNode } from 'react';

interface PageProps {
  /** The screen's name, for the browser's tab. */
  title: string;
  /** The one question that the screen answers. */
  question: ReactNode;
  /** The answer in a sentence, or what the screen is for. */
  answer?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, question, answer, actions, children }: PageProps) {
  return (
    <div className="mx-auto flex w-full max-w-400 flex-col gap-4 p-4 lg:px-6 lg:py-5">
      <title>{`${title} · Forerun`}</title>
      <div className="flex flex-wrap items-start gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-80">
          <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{question}</h1>
          {answer && <div className="text-muted mt-1 max-w-4xl">{answer}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
