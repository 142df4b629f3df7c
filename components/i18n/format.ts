import type { Locale } from './messages';

type Figure = number | null | undefined;

const UNITS = {
  en: { ms: 'ms', s: 's', min: 'min', h: 'h' },
  zh: { ms: '毫秒', s: '秒', min: '分钟', h: '小时' },
};

/** Shows a dash where there is no figure, such as a share of nothing. */
const orDash = (show: (value: number) => string) => (value: Figure) =>
  typeof value === 'number' && Number.isFinite(value) ? show(value) : '–';

/** Every number and time in the console is written by this, so that no two places disagree. */
export function createFormat(locale: Locale, timeZone: string) {
  const numbers = (options: Intl.NumberFormatOptions) => {
    const format = new Intl.NumberFormat(locale, { signDisplay: 'negative', ...options });
    return orDash((value) => format.format(value));
  };
  const dates = (options: Intl.DateTimeFormatOptions) => {
    const format = new Intl.DateTimeFormat(locale, { timeZone, hourCycle: 'h23', ...options });
    return orDash((at) => format.format(at));
  };
  const whole = numbers({ maximumFractionDigits: 0 });
  const tenths = numbers({ maximumFractionDigits: 1 });
  const number = numbers({ maximumFractionDigits: 2 });
  const twoPlaces = numbers({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const day = { month: 'short', day: 'numeric' } as const;
  const minute = { hour: '2-digit', minute: '2-digit' } as const;
  const units = UNITS[locale];
  const duration = orDash((ms) => {
    const size = Math.abs(ms);
    if (size < 999.5) return `${(size < 10 ? tenths : whole)(ms)} ${units.ms}`;
    if (size < 120_000) return `${(size < 10_000 ? number : tenths)(ms / 1000)} ${units.s}`;
    if (size < 7_200_000) return `${tenths(ms / 60_000)} ${units.min}`;
    return `${tenths(ms / 3_600_000)} ${units.h}`;
  });
  const seconds = numbers({ minimumIntegerDigits: 2, maximumFractionDigits: 1 });

  return {
    timeZone,
    number,
    compact: numbers({ notation: 'compact', maximumFractionDigits: 1 }),
    /** Of a share from 0 to 1. */
    percent: numbers({ style: 'percent', maximumFractionDigits: 1 }),
    cost: numbers({ minimumFractionDigits: 2, maximumFractionDigits: 4 }),
    speedUp: orDash((ratio) => `${twoPlaces(ratio)}×`),
    duration,
    /** A time since some start. Far in, it reads like a stopwatch, so that neighbours stay apart. */
    offset: orDash((ms) => {
      const rounded = Math.round(ms / 100) / 10;
      return ms < 60_000 ? duration(ms) : `${Math.floor(rounded / 60)}:${seconds(rounded % 60)}`;
    }),
    bytes: orDash((bytes) => (bytes < 1e6 ? `${tenths(bytes / 1e3)} kB` : `${tenths(bytes / 1e6)} MB`)),
    date: dates(day),
    time: dates(minute),
    dayAndTime: dates({ ...day, ...minute }),
    dateTime: dates({ year: 'numeric', ...day, ...minute, second: '2-digit' }),
  };
}

export type Format = ReturnType<typeof createFormat>;
