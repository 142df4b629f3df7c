import { useT } from '@/components/i18n';
import { Button } from '@/components/ui';
import { messages } from './messages';

interface Pages {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => unknown;
}

/** The foot of a history that has more pages. */
export function Older({ pages }: { pages: Pages }) {
  const t = useT(messages);
  if (!pages.hasNextPage) return null;
  return (
    <div className="border-t p-2 text-center">
      <Button variant="ghost" busy={pages.isFetchingNextPage} onClick={() => void pages.fetchNextPage()}>
        {t('older')}
      </Button>
    </div>
  );
}
