import { ChartLine, Flag, ListTree, Network, Plug, Scale, SlidersHorizontal, Users, Wrench } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useHref } from '@/components/api';
import { useT } from '@/components/i18n';
import { messages } from './messages';

const GROUPS = [
  [
    'try',
    [
      ['demo', Flag],
      ['imports', Scale],
    ],
  ],
  [
    'analyse',
    [
      ['overview', ChartLine],
      ['sessions', ListTree],
      ['model', Network],
    ],
  ],
  [
    'operate',
    [
      ['tools', Wrench],
      ['policy', SlidersHorizontal],
      ['connectors', Plug],
      ['access', Users],
    ],
  ],
] as const;

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const t = useT(messages);
  const href = useHref();
  const current = usePathname();
  return (
    <nav aria-label={t('navigation')} className="flex flex-1 flex-col gap-4">
      {GROUPS.map(([group, screens]) => (
        <div key={group} className="flex flex-col gap-px">
          <p className="text-muted px-2 pb-1 text-xs">{t(`groups.${group}`)}</p>
          {screens.map(([screen, Icon]) => {
            const path = screen === 'demo' ? '/' : `/${screen}`;
            return (
              <Link
                key={screen}
                href={screen === 'demo' ? path : href(path)}
                onClick={onNavigate}
                aria-current={path === current ? 'page' : undefined}
                className="text-ink/85 hover:bg-sunken aria-[current]:bg-accent/10 aria-[current]:text-accent flex h-8 items-center gap-2.5 rounded-md px-2 font-medium"
              >
                <Icon aria-hidden className="size-4 opacity-75" />
                {t(`screens.${screen}`)}
              </Link>
            );
          })}
        </div>
      ))}
    </nav>
  );
}
