export { useTRPC, useTRPCClient, type Inputs, type Outputs } from './client';
export { useHref, useProject } from './project';
export { sessionFilters, useSessionsHref } from './session-links';
