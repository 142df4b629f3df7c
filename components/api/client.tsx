'use client';
import { MutationCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import {
  createTRPCClient,
  httpLink,
  httpSubscriptionLink,
  isTRPCClientError,
  retryLink,
  splitLink,
} from '@trpc/client';
import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { createTRPCContext } from '@trpc/tanstack-react-query';
import { useState, type ReactNode } from 'react';
import { toast } from '@/components/ui/toast';
import type { AppRouter } from '@/server/routers';
import { reach } from './reach';

export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

const url = '/api/trpc';

const wasRefused = (error: unknown) => isTRPCClientError<AppRouter>(error) && (error.data?.httpStatus ?? 500) < 500;

function createClients() {
  const queries: QueryClient = new QueryClient({
    defaultOptions: {
      // The server is often on this machine, so the browser's idea of being offline says nothing.
      queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && !wasRefused(error) },
      mutations: { networkMode: 'always' },
    },
    mutationCache: new MutationCache({
      onError(error, _input, _context, mutation) {
        if (!mutation.meta?.showsError) toast.error(error.message);
      },
      // A refused write refreshes the screen too: it usually means that someone else wrote first.
      onSettled: () => void queries.invalidateQueries(),
    }),
  });
  const trpc = createTRPCClient<AppRouter>({
    links: [
      splitLink({
        condition: ({ type }) => type === 'subscription',
        // A browser gives a stream up for good on an HTTP error, such as a proxy's 502 during a restart.
        true: [
          retryLink({ retry: ({ error }) => !wasRefused(error), retryDelayMs: () => 2000 }),
          httpSubscriptionLink({ url }),
        ],
        false: httpLink({ url, fetch: reach }),
      }),
    ],
  });
  return { queries, trpc };
}

export function ApiProvider({ children }: { children: ReactNode }) {
  const [{ queries, trpc }] = useState(createClients);
  return (
    <QueryClientProvider client={queries}>
      <TRPCProvider trpcClient={trpc} queryClient={queries}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
