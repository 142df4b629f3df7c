import { Clock, Languages, Monitor, Moon, Sun } from 'lucide-react';
import { useTheme } from 'next-themes';
import { usePreferences, useT } from '@/components/i18n';
import { LOCALES, type Locale } from '@/components/i18n/messages';
import { Button, Menu } from '@/components/ui';
import { messages } from './messages';

const THEMES = [
  ['light', Sun],
  ['dark', Moon],
  ['system', Monitor],
] as const;

export function Preferences() {
  const t = useT(messages);
  const { setTheme, resolvedTheme } = useTheme();
  const { format, localZone, setLocale, setZone } = usePreferences();
  return (
    <div className="flex items-center">
      <Menu
        heading={t('zone')}
        items={[...new Set([localZone, 'UTC'])].map((zone) => ({ label: zone, onSelect: () => setZone(zone) }))}
        trigger={
          <Button variant="ghost" size="sm" icon={Clock}>
            <span className="sr-only">{t('zone')}</span> {format.timeZone}
          </Button>
        }
      />
      <Menu
        heading={t('language')}
        items={Object.entries(LOCALES).map(([locale, label]) => ({
          label,
          onSelect: () => setLocale(locale as Locale),
        }))}
        trigger={<Button variant="ghost" size="icon" icon={Languages} aria-label={t('language')} />}
      />
      <Menu
        heading={t('theme.label')}
        items={THEMES.map(([theme, icon]) => ({ label: t(`theme.${theme}`), icon, onSelect: () => setTheme(theme) }))}
        trigger={
          <Button
            variant="ghost"
            size="icon"
            icon={resolvedTheme === 'dark' ? Moon : Sun}
            aria-label={t('theme.label')}
          />
        }
      />
    </div>
  );
}
