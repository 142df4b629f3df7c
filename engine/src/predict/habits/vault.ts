import { createCipheriv, createDecipheriv, hash } from 'node:crypto';
import type { Json } from '../../json';

/** A value is guessed for everyone only once this many owners have used it. */
const OWNERS_TO_RELEASE = 5;
const MOST_SECRETS = 4000;
const CIPHER = 'aes-256-ctr';

/** Until it is released: each owner's tag, with a copy that only that owner's name opens once they use it again. */
type Secret = { value: Json } | { owners: [tag: string, sealed: string][] };

export type SavedVault = [digest: string, secret: Secret][];

const sha256 = (text: string) => hash('sha256', text, 'buffer');

/** The tag differs from secret to secret, so a saved model does not show which values share an owner. */
const tagOf = (digest: string, owner: string) => sha256(`tag ${digest} ${owner}`).toString('base64', 0, 6);
const keyOf = (digest: string, owner: string) => sha256(`key ${digest} ${owner}`);

/** Each key seals one text only, so a fixed starting counter is safe. */
const COUNTER = Buffer.alloc(16);

/** Holds what was learned word for word, and keeps one owner's values from another. */
export class Vault {
  private readonly secrets: Map<string, Secret>;

  constructor(saved: SavedVault = []) {
    this.secrets = new Map(saved);
  }

  /** Notes that this owner used the value, and returns the digest that stands for it. */
  deposit(value: Json, owner: string): string {
    const text = JSON.stringify(value);
    const digest = sha256(text).toString('base64', 0, 9);
    const secret = this.secrets.get(digest) ?? { owners: [] };
    this.secrets.delete(digest);
    this.secrets.set(digest, 'value' in secret ? secret : this.usedAgain(secret.owners, text, digest, owner));
    if (this.secrets.size > MOST_SECRETS) this.secrets.delete(this.secrets.keys().next().value!);
    return digest;
  }

  /** The value, if it has been released or is this owner's own. */
  reveal(digest: string, owner?: string): Json | undefined {
    const secret = this.secrets.get(digest);
    if (!secret || 'value' in secret) return secret?.value;
    if (owner === undefined || secret.owners.every(([, sealed]) => !sealed)) return undefined;
    const tag = tagOf(digest, owner);
    const sealed = secret.owners.find(([other]) => other === tag)?.[1];
    if (!sealed) return undefined;
    return JSON.parse(createDecipheriv(CIPHER, keyOf(digest, owner), COUNTER).update(sealed, 'base64', 'utf8')) as Json;
  }

  save(): SavedVault {
    return [...this.secrets];
  }

  private usedAgain(owners: [string, string][], text: string, digest: string, owner: string): Secret {
    // Bare punctuation, such as a prefix of "#", says nothing of anyone.
    if (!/[\p{L}\p{N}]/u.test(text)) return { value: JSON.parse(text) as Json };
    const tag = tagOf(digest, owner);
    const others = owners.filter(([other]) => other !== tag);
    if (others.length + 1 >= OWNERS_TO_RELEASE) return { value: JSON.parse(text) as Json };
    if (others.length === owners.length) return { owners: [...others, [tag, '']] };
    const sealed = createCipheriv(CIPHER, keyOf(digest, owner), COUNTER).update(text).toString('base64');
    return { owners: [...others, [tag, sealed]] };
  }
}
