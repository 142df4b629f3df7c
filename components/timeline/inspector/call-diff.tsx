import type { Json } from '@forerun/engine/events';
import { useT } from '@/components/i18n';
import { Badge } from '@/components/ui';
import { diffArguments, type ArgumentDiff } from '../diff';
import { messages } from './messages';

interface CallDiffProps {
  guess: { tool: string; args?: Json; explanation?: { origins: Record<string, string> } };
  real: { tool: string; args?: Json };
}

/** A guess beside the real call, argument by argument, with where each guessed value came from. */
export function CallDiff({ guess, real }: CallDiffProps) {
  const t = useT(messages);
  const origins = new Map(Object.entries(guess.explanation?.origins ?? {}));
  // A guess that was skipped for want of arguments has none to compare.
  const args = guess.args === undefined ? [] : diffArguments(guess.args, real.args);
  return (
    <dl className="divide-y rounded-md border text-xs">
      <Difference name={t('tool')} guessed={guess.tool} real={real.tool} same={guess.tool === real.tool} />
      {args.map((diff) => (
        <Difference key={diff.name} {...diff} origin={origins.get(diff.name)} />
      ))}
    </dl>
  );
}

function Difference({ name, guessed, real, same, origin }: ArgumentDiff & { origin?: string }) {
  const t = useT(messages);
  const sides = same
    ? ([['same', 'muted', real]] as const)
    : ([
        ['guessed', 'discard', guessed],
        ['real', 'call', real],
      ] as const);
  return (
    <div className="flex flex-col gap-1 p-2 wrap-anywhere">
      <dt className="font-medium">{name}</dt>
      {sides.map(([side, tone, value]) => (
        <dd key={side} className="grid grid-cols-[4rem_1fr] items-baseline gap-1">
          <span>
            <Badge tone={tone}>{t(side)}</Badge>
          </span>
          {value === undefined ? <span className="text-muted">{t('absent')}</span> : <code>{value}</code>}
        </dd>
      ))}
      {origin && <dd className="text-muted">{t('origin', { origin })}</dd>}
    </div>
  );
}
