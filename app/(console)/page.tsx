export { DemoScreen as default } from '@/components/demo/screen';
