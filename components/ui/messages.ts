import { defineMessages } from '@/components/i18n';

export const messages = defineMessages({
  en: {
    loading: 'Loading…',
    failed: 'This could not be loaded',
    unreachable: 'The server did not answer. Check that Forerun is running, then try again.',
    retry: 'Try again',
    close: 'Close',
    copy: 'Copy',
    copied: 'Copied',
    copyRefused: 'The browser would not copy, as happens without HTTPS. Select the text and copy it by hand.',
    about: 'About this figure',
    notification: 'Notification',
    showAll: 'Show all {count, number} characters',
  },
  zh: {
    loading: '加载中…',
    failed: '无法加载',
    unreachable: '服务器没有响应。请确认 Forerun 正在运行，然后重试。',
    retry: '重试',
    close: '关闭',
    copy: '复制',
    copied: '已复制',
    copyRefused: '浏览器拒绝了复制（未使用 HTTPS 时会这样）。请选中文本后手动复制。',
    about: '指标说明',
    notification: '通知',
    showAll: '显示全部 {count, number} 个字符',
  },
});
