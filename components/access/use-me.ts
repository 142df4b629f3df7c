import { useQuery } from '@tanstack/react-query';
import { useTRPC } from '@/components/api';

export const useMe = () =>
  useQuery({ ...useTRPC().access.me.queryOptions(), staleTime: 5000, refetchInterval: 30_000 });

/** Only decides which controls are offered: the server checks every request. A visitor sees no project but the demo. */
export function useMayOperate() {
  const { data } = useMe();
  return data?.user ? data.user.role !== 'viewer' : Boolean(data?.visitor);
}
