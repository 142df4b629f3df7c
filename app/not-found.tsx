export { NotFoundScreen as default } from '@/components/shell/fallbacks';
