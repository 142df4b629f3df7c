export { PolicyScreen as default } from '@/components/policy/screen';
