import type { Json } from '../../json';
import { hashJson, hashText, keyOf } from '../text/hash';
import { wordsOfValue } from '../text/mentions';
import { wordsOf, type WordSet } from '../text/words';
import type { Place } from './walk';

const MOST_SIGNS = 40;
const LONGEST_STATE = 24;
const LONGEST_NAME = 60;

/** Whether a value could be a status, rather than an id or a quantity. */
export const isStateLike = (value: Json): boolean =>
  value === null ||
  typeof value === 'boolean' ||
  (typeof value === 'string' && value.length <= LONGEST_STATE && !/\d/.test(value));

/** Collects the signs in a result that may decide the next call: statuses, empty lists, and what the user named. */
export class StateReader {
  readonly signs = new Set<number>();
  /** How many of its texts the user has said, apart from the call's own arguments. */
  echoes = 0;
  isEmpty = false;
  private readonly tool: number;

  constructor(
    tool: string,
    private readonly known: ReadonlySet<Json>,
    private readonly userWords: WordSet,
  ) {
    this.tool = hashText(tool);
  }

  read(value: Json, { path, list }: Place): void {
    if (path === '$') this.isEmpty = value === '' || value === null || (Array.isArray(value) && value.length === 0);
    if (this.signs.size >= MOST_SIGNS || this.known.has(value)) return;
    const note = (kind: number, detail: number) => this.signs.add(keyOf(this.tool, hashText(path), kind, detail));
    const said =
      typeof value === 'string' && value.length <= LONGEST_NAME ? this.userWords.share(wordsOfValue(value)) : 0;
    if (said === 1) {
      this.echoes++;
      note(0, 0);
    }
    if (list) return;
    if (Array.isArray(value)) note(1, Math.min(value.length, 3));
    else if (typeof value === 'number') note(2, Math.sign(value) + 1);
    else if (isStateLike(value)) note(3, hashJson(value));
    // A bare message, such as an error, is known by how it opens.
    else if (typeof value === 'string' && path === '$')
      note(4, value.includes(' ') ? (wordsOf(value.slice(0, 20))[0] ?? 0) : 0);
  }
}
