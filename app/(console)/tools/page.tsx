export { ToolsScreen as default } from '@/components/tools/screen';
