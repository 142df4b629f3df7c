import type { Outputs } from '@/components/api';

export type Listing = Outputs['connectors']['list'];
export type ConnectorSummary = Listing['connectors'][number];
export type ToolSummary = ConnectorSummary['tools'][number];
export type SecretSummary = Listing['secrets'][number];
