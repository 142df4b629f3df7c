export { ConnectorsScreen as default } from '@/components/connectors/screen';
