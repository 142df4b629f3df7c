import { hash } from 'node:crypto';

/** In a rollup, the sum over every agent or tool. No name is stored like this, since names keep their quotes. */
export const ALL = '*';

/**
 * JSON escapes the NULs that PostgreSQL refuses, and the lone surrogates that UTF-8 cannot carry.
 * The lengths keep an agent and a tool together within what a PostgreSQL index takes.
 */
const column = (maxLength: number) => (name: string | undefined) =>
  name === undefined ? ALL : JSON.stringify(name.slice(0, maxLength));

export const agentColumn = column(160);
export const toolColumn = column(256);
export const nameIn = (stored: string) => JSON.parse(stored) as string;

/** For an id that is only ever looked up. */
export const idColumn = (id: string) => hash('sha256', JSON.stringify(id), 'base64url').slice(0, 22);

export const searchColumn = (text: string) => JSON.stringify(text.toLowerCase()).slice(1, -1);

/** Stands for "has this outcome for this tool" in a session's row, in few bytes. Either may be left open. */
export const tagColumn = (tool: string | undefined, outcome: string | undefined) =>
  `${hash('sha256', JSON.stringify([toolColumn(tool), outcome]), 'base64url').slice(0, 7)} `;
