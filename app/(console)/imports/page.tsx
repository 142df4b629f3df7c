export { ImportsScreen as default } from '@/components/imports/screen';
