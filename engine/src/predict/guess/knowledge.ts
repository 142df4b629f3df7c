import type { Catalog } from '../catalog';
import type { Habits } from '../habits/habits';
import type { Vault } from '../habits/vault';
import type { Embeddings } from '../intent/embeddings';

/** What the first stage goes by. */
export interface Knowledge {
  catalog: Catalog;
  habits: Habits;
  vault: Vault;
  embeddings: Embeddings;
}
