export type { Format } from './format';
export { outcomeMessages } from './outcome-messages';
export { useFormat, usePreferences, useT } from './provider';
export { defineMessages } from './messages';
