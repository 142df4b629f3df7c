export { AccessScreen as default } from '@/components/access/screen';
