import { Keyboard, Maximize2, Pause, Play, Route, WifiOff, ZoomIn, ZoomOut } from 'lucide-react';
import { outcomeMessages, useT } from '@/components/i18n';
import { Badge, Button, Dialog, IconButton, type Outcome } from '@/components/ui';
import { colourOf, OUTCOME_ICONS } from '@/components/ui/tones';
import { messages } from './messages';
import { COMMANDS, SHORTCUTS, type Commands } from './shortcuts';

export type Connection = 'live' | 'reconnecting' | 'ended';

interface ToolbarProps {
  commands: Commands;
  connection: Connection;
  following: boolean;
  showCritical: boolean;
}

export function Toolbar({ commands, connection, following, showCritical }: ToolbarProps) {
  const t = useT(messages);
  const shared = useT(outcomeMessages);
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 border-b py-1.5 pr-2 pl-3">
      <ul aria-label={t('legend')} className="text-muted flex flex-wrap gap-x-3 gap-y-1 text-xs">
        {Object.entries(OUTCOME_ICONS).map(([outcome, Icon]) => (
          <li key={outcome} className="flex items-center gap-1">
            <Icon aria-hidden className="size-3" style={{ color: colourOf(outcome as Outcome) }} />
            {shared(`outcome.${outcome as Outcome}`)}
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap items-center gap-0.5">
        <span role="status">
          {connection === 'reconnecting' && (
            <Badge tone="warning">
              <WifiOff aria-hidden />
              {t('reconnecting')}
            </Badge>
          )}
        </span>
        {connection !== 'ended' && (
          <Button variant="ghost" size="sm" icon={following ? Pause : Play} onClick={commands.follow}>
            {t(following ? 'pause' : 'follow')}
          </Button>
        )}
        <Button variant="ghost" size="sm" icon={Route} aria-pressed={showCritical} onClick={commands.critical}>
          {t('criticalPath')}
        </Button>
        <IconButton label={t('command.zoomOut')} icon={ZoomOut} onClick={commands.zoomOut} />
        <IconButton label={t('command.zoomIn')} icon={ZoomIn} onClick={commands.zoomIn} />
        <IconButton label={t('command.fit')} icon={Maximize2} onClick={commands.fit} />
        <IconButton label={t('command.help')} icon={Keyboard} onClick={commands.help} />
      </div>
    </div>
  );
}

const KEY_CAPS: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};

export function ShortcutHelp({ open, onClose }: { open: boolean; onClose: () => void }) {
  const t = useT(messages);
  return (
    <Dialog open={open} onClose={onClose} title={t('command.help')} description={t('gestures')}>
      <dl className="flex flex-col gap-1.5">
        {COMMANDS.map((command) => (
          <div key={command} className="flex justify-between">
            <dt>{t(`command.${command}`)}</dt>
            <dd className="flex gap-1">
              {SHORTCUTS[command].map((key) => (
                <kbd
                  key={key}
                  className="bg-sunken min-w-5 rounded border px-1 text-center font-mono text-xs leading-5"
                >
                  {KEY_CAPS[key] ?? key}
                </kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
