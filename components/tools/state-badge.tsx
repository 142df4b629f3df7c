import { CircleOff, OctagonPause, ShieldAlert, TriangleAlert, Zap } from 'lucide-react';
import { outcomeMessages, useT } from '@/components/i18n';
import { Badge } from '@/components/ui';
import { messages } from './messages';
import type { ListedTool } from './types';

const LOOKS = {
  on: ['commit', Zap],
  off: ['muted', CircleOff],
  never: ['muted', CircleOff],
  lapsed: ['warning', ShieldAlert],
  stopped: ['danger', OctagonPause],
  cautious: ['warning', Zap],
  tripped: ['warning', TriangleAlert],
} as const;

/** `stopped` is a person's doing and waits for a person. `tripped` is the breaker's, and heals by itself. */
export function stateOf({ effective, health }: ListedTool, stopped: boolean): keyof typeof LOOKS {
  if (!effective.allowSpeculative) return effective.lapsed ? 'lapsed' : effective.readOnly ? 'off' : 'never';
  if (stopped) return 'stopped';
  if (health?.state === 'cautious') return 'cautious';
  return health && health.state !== 'closed' ? 'tripped' : 'on';
}

export function StateBadge({ tool, stopped }: { tool: ListedTool; stopped: boolean }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const state = stateOf(tool, stopped);
  const [tone, Icon] = LOOKS[state];
  return (
    <Badge tone={tone} title={t(`why.${state}`)}>
      <Icon aria-hidden />
      {t(`state.${state}`, { breaker: words(`breaker.${tool.health?.state ?? 'closed'}`) })}
    </Badge>
  );
}
