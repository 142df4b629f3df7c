import clsx from 'clsx';
import type { ReactNode } from 'react';

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a timeline. */
  flush?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps) {
  return (
    <section className={clsx('bg-surface min-w-0 overflow-clip rounded-lg border shadow-xs', className)}>
      {(title ?? actions) && (
        <div className={clsx('flex flex-wrap items-start gap-x-4 gap-y-2 px-4 pt-3', flush && 'border-b pb-3')}>
          <div className="min-w-0 flex-1 basis-48">
            {title && <h2 className="font-semibold">{title}</h2>}
            {description && <p className="text-muted mt-0.5 text-xs">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {flush ? children : <div className="p-4">{children}</div>}
    </section>
  );
}
