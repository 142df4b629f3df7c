const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = `(?<month>${MONTHS.join('|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b\\.?`;
const DAY = '(?<day>\\d{1,2})(?:st|nd|rd|th)?\\b';
const YEAR = '(?:,? (?<year>\\d{4})\\b)?';

const PATTERNS = [
  new RegExp(`\\b${MONTH} (?:the )?${DAY}${YEAR}`, 'gi'),
  new RegExp(`\\b${DAY} (?:of )?${MONTH}${YEAR}`, 'gi'),
  /(?<!\d)(?<year>\d{4})[-/.](?<month>\d{1,2})[-/.](?<day>\d{1,2})(?!\d)/g,
  /(?:(?<year>\d{4})年)?(?<month>\d{1,2})月(?<day>\d{1,2})[日号]/g,
];

export interface WrittenDate {
  start: number;
  end: number;
  year: string | undefined;
  /** As `MM-DD`. */
  monthAndDay: string;
}

const twoDigits = (value: number) => String(value).padStart(2, '0');

/** The dates in a text, in order, whether written in English, in Chinese or in digits with the year first. */
export function datesIn(text: string): WrittenDate[] {
  if (!/\d/.test(text)) return [];
  return PATTERNS.flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap((match) => {
      const { year, month = '', day } = match.groups ?? {};
      const monthNumber = MONTHS.indexOf(month.toLowerCase()) + 1 || Number(month);
      if (monthNumber > 12 || Number(day) > 31) return [];
      const monthAndDay = `${twoDigits(monthNumber)}-${twoDigits(Number(day))}`;
      return [{ start: match.index, end: match.index + match[0].length, year, monthAndDay }];
    })
    .sort((a, b) => a.start - b.start);
}
