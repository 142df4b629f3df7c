import { LEAST_OVERLAP, type Episode, type HistoryEntry } from '../predict';

const FULL = { calls: 200, entries: 1000, characters: 1_000_000 };
/** Each instalment starts with the end of the last, so that its calls have their past and their values a source. */
const OVERLAP = { entries: 200, characters: 250_000 };

export type Instalment = Pick<Episode, 'history' | 'overlap' | 'continues'>;

interface Sized {
  entry: HistoryEntry;
  characters: number;
}

const nothingNew = () => ({ calls: 0, entries: 0, characters: 0 });

/** Cuts a session into instalments to learn from, which bounds what it holds. */
export class Instalments {
  #held: Sized[] = [];
  #new = nothingNew();

  constructor(private readonly mostCalls = FULL.calls) {}

  /** Returns an instalment if this entry fills one. */
  add(entry: HistoryEntry): Instalment | undefined {
    const added = this.#new;
    const characters = JSON.stringify(entry).length;
    this.#held.push({ entry, characters });
    added.entries++;
    added.characters += characters;
    if (entry.type === 'step') added.calls += entry.calls.length;
    const isFull =
      added.calls >= this.mostCalls || added.entries >= FULL.entries || added.characters >= FULL.characters;
    return isFull ? { ...this.#take(this.#overlap()), continues: true } : undefined;
  }

  /** What is left at the session's end. */
  last(): Instalment | undefined {
    return this.#held.length > 0 ? this.#take([]) : undefined;
  }

  #overlap() {
    const recent = this.#held.slice(-OVERLAP.entries);
    let characters = 0;
    const tooOld = recent.findLastIndex((each) => (characters += each.characters) > OVERLAP.characters);
    return recent.slice(-Math.max(LEAST_OVERLAP, recent.length - 1 - tooOld));
  }

  #take(kept: Sized[]): Instalment {
    const history = this.#held.map(({ entry }) => entry);
    const overlap = history.length - this.#new.entries;
    [this.#held, this.#new] = [kept, nothingNew()];
    return overlap ? { history, overlap } : { history };
  }
}
