'use client';
import { createTranslator } from 'next-intl';
import { createContext, use, useEffect, useMemo, useState, type ReactNode } from 'react';
import { createFormat, type Format } from './format';
import type { Locale, Messages, MessageTree } from './messages';

interface Preferences {
  locale: Locale;
  localZone: string;
  format: Format;
  setLocale: (locale: Locale) => void;
  setZone: (zone: string) => void;
}

const Context = createContext<Preferences | null>(null);

function useStored(key: string) {
  const [value, setValue] = useState(() => localStorage.getItem(key));
  const store = (next: string) => {
    localStorage.setItem(key, next);
    setValue(next);
  };
  return [value, store] as const;
}

/** Renders only in a browser, whose language and time zone are the defaults. */
export function PreferencesProvider({ children }: { children: ReactNode }) {
  const [language, setLocale] = useStored('forerun.locale');
  const [zone, setZone] = useStored('forerun.zone');
  const locale = (language ?? navigator.language).startsWith('zh') ? 'zh' : 'en';
  const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const timeZone = zone === 'UTC' ? zone : localZone;
  const format = useMemo(() => createFormat(locale, timeZone), [locale, timeZone]);
  useEffect(() => {
    document.documentElement.lang = locale === 'zh' ? 'zh-Hans' : locale;
  }, [locale]);
  return <Context value={{ locale, localZone, format, setLocale, setZone }}>{children}</Context>;
}

export function usePreferences() {
  const preferences = use(Context);
  if (!preferences) throw new Error('usePreferences needs a PreferencesProvider above it.');
  return preferences;
}

export const useFormat = () => usePreferences().format;

/** A translator for one screen's messages, which so load with that screen alone. */
export function useT<English extends MessageTree>(messages: Messages<English>) {
  const { locale, format } = usePreferences();
  return useMemo(
    () => createTranslator({ locale, timeZone: format.timeZone, messages: messages[locale] as English }),
    [locale, format, messages],
  );
}
