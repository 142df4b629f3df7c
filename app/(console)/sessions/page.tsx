export { SessionsScreen as default } from '@/components/sessions/screen';
