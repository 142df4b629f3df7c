/** Each role may do all that those before it may. */
export const ROLES = ['viewer', 'operator', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const KEY_SCOPES = ['gateway', 'link', 'ingest', 'metrics'] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

export const DEMO_PROJECT = 'demo';

export const reaches = (held: Role, needed: Role) => ROLES.indexOf(held) >= ROLES.indexOf(needed);
