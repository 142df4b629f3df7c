import { useQuery } from '@tanstack/react-query';
import { useT } from '@/components/i18n';
import { Notice } from '@/components/ui';
import { messages } from './messages';

async function fetchProblems() {
  const response = await fetch('/api/health', { signal: AbortSignal.timeout(10_000) });
  const { problems = [] } = (await response.json()) as { problems?: string[] };
  return problems;
}

export function HealthBanner() {
  const t = useT(messages);
  const { data, isError } = useQuery({ queryKey: ['health'], queryFn: fetchProblems, refetchInterval: 5000, retry: 1 });
  if (!isError && !data?.length) return null;
  return (
    <div className="px-4 pt-4 lg:px-6">
      <Notice tone="warning" title={t(isError ? 'unreachable' : 'trouble')}>
        {isError ? t('unreachableNext') : data?.map((problem) => <p key={problem}>{problem}</p>)}
      </Notice>
    </div>
  );
}
