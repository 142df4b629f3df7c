import { useQuery } from '@tanstack/react-query';
import { useT } from '@/components/i18n';
import { Notice } from '@/components/ui';
import type { Part } from '@/server/runtime/health';
import { messages } from './messages';

async function fetchProblems() {
  const response = await fetch('/api/health', { signal: AbortSignal.timeout(10_000) });
  const { failing = [] } = (await response.json()) as { failing?: Part[] };
  return failing;
}

export function HealthBanner() {
  const t = useT(messages);
  const { data, isError } = useQuery({ queryKey: ['health'], queryFn: fetchProblems, refetchInterval: 5000, retry: 1 });
  if (!isError && !data?.length) return null;
  return (
    <div className="px-4 pt-4 lg:px-6">
      <Notice tone="warning" title={t(isError ? 'unreachable' : 'trouble')}>
        {isError ? t('unreachableNext') : data?.map((part) => <p key={part}>{t(`failing.${part}`)}</p>)}
      </Notice>
    </div>
  );
}
