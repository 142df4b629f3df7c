import { hash, randomBytes } from 'node:crypto';

export const newToken = () => randomBytes(32).toString('base64url');

/** A fast hash is enough: a token is 256 random bits, not something a person chose. */
export const digestOf = (token: string) => hash('sha256', token);
