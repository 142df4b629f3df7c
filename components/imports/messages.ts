import { defineMessages } from '@/components/i18n';
import { en } from './messages.en';
import { zh } from './messages.zh';

export const messages = defineMessages({ en, zh });
