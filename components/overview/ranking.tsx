import Link from 'next/link';
import type { ReactNode } from 'react';
import { Meter, type Tone } from '@/components/ui';

export interface Rank {
  label: string;
  /** Why it happens, or whose fault it is. */
  note?: ReactNode;
  amount: number;
  shown: string;
  href: string;
}

/** Bars by size, largest first, each a link to its sessions. */
export function Ranking({ ranks, tone, empty }: { ranks: Rank[]; tone: Tone; empty: string }) {
  const shown = ranks.filter(({ amount }) => amount > 0).sort((a, b) => b.amount - a.amount);
  const most = shown[0]?.amount;
  if (!most) return <p className="text-muted">{empty}</p>;
  return (
    <ol className="-mx-2 -my-1.5">
      {shown.map(({ label, note, amount, shown, href }) => (
        <li key={label}>
          <Link href={href} prefetch={false} className="hover:bg-canvas flex flex-col gap-1 rounded px-2 py-1.5">
            <span className="flex justify-between gap-3">
              <span className="min-w-0 font-medium wrap-anywhere">{label}</span>
              <span className="whitespace-nowrap tabular-nums">{shown}</span>
            </span>
            <Meter share={amount / most} tone={tone} />
            {note && <span className="text-muted text-xs">{note}</span>}
          </Link>
        </li>
      ))}
    </ol>
  );
}
