import type { Outputs } from '@/components/api';

export type ToolList = Outputs['tools']['list'];
export type ListedTool = ToolList['tools'][number];
