export { ModelScreen as default } from '@/components/model/screen';
