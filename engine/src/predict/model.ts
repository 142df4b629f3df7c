import { Catalog } from './catalog';
import type { Knowledge } from './guess/knowledge';
import { Habits, type SavedHabits } from './habits/habits';
import { interestOf } from './habits/interest';
import { Pace } from './habits/pace';
import { Vault, type SavedVault } from './habits/vault';
import type { Embeddings } from './intent/embeddings';
import type { SavedCounters } from './stats/counter';
import { Scorer, type SavedScorer } from './stats/scorer';
import type { SavedModel } from './types';
import type { Interest } from './values/found';

/** Raised whenever a feature, a hash or a saved part changes its meaning. */
const FORMAT = 10;

type Saved = {
  format: number;
  episodes: number;
  habits: SavedHabits;
  vault: SavedVault;
  pace: SavedCounters;
  soon: SavedScorer;
  arrival: SavedScorer;
  reply: SavedScorer;
  streamed: SavedScorer;
};

/** Everything that has been learned, and the catalog that it is used with. */
export class Model implements Knowledge {
  catalog = new Catalog();
  episodes = 0;
  habits = new Habits();
  vault = new Vault();
  pace = new Pace();
  /** The second stage: that a call comes soon; in which step; that a reply it begins is the whole reply. */
  soon = new Scorer();
  arrival = new Scorer();
  reply = new Scorer();
  /** That a call comes soon, once the model has begun to speak. */
  streamed = new Scorer();
  private cached: { key: unknown[]; interest: Interest } | undefined;

  constructor(readonly embeddings: Embeddings) {}

  get interest(): Interest {
    const { cookbook } = this.habits;
    const key = [this.catalog, cookbook, cookbook.edition];
    if (!this.cached?.key.every((part, i) => part === key[i]))
      this.cached = { key, interest: interestOf(cookbook, this.catalog) };
    return this.cached.interest;
  }

  save(): Saved {
    return {
      format: FORMAT,
      episodes: this.episodes,
      habits: this.habits.save(),
      vault: this.vault.save(),
      pace: this.pace.save(),
      soon: this.soon.save(),
      arrival: this.arrival.save(),
      reply: this.reply.save(),
      streamed: this.streamed.save(),
    };
  }

  /** Changes nothing unless the whole model can be read. */
  load(model: SavedModel): void {
    if (model.format !== FORMAT) {
      throw new Error(
        `The saved model has format ${model.format}, and this version reads format ${FORMAT}. Learn it again.`,
      );
    }
    const saved = model as Saved;
    try {
      Object.assign(this, {
        episodes: saved.episodes,
        habits: Habits.load(saved.habits),
        vault: new Vault(saved.vault),
        pace: new Pace(saved.pace),
        soon: Scorer.load(saved.soon),
        arrival: Scorer.load(saved.arrival),
        reply: Scorer.load(saved.reply),
        streamed: Scorer.load(saved.streamed),
      });
    } catch (cause) {
      throw new Error('The saved model is damaged: a part of it is missing or unreadable. Learn it again.', { cause });
    }
  }
}
