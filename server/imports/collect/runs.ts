import type { Run } from '../formats/types';
import { pack, type Packed, unpack } from './packed';
import { chainOf, landmarkOf, reconciled } from './sameness';

interface Entry {
  run: Packed<Run>;
  /** The digest of all its messages. */
  key: string;
  /** For a run with no id: a digest of its opening, which stays the same as the run grows. */
  name: string;
}

/** The first `length` messages of a conversation. */
interface Place {
  entry: Entry;
  length: number;
}

/** Each request to a model repeats the history before it. This keeps every conversation once, at its longest. */
export class Runs {
  #entries = new Set<Entry>();
  #byBeginning = new Map<string, Entry>();
  #byResponse = new Map<string, Place>();
  #byLandmark = new Map<string, Place>();
  #waiting = new Map<string, Packed<Run>[]>();

  add(first: Run) {
    const ready = [first];
    for (const run of ready) {
      const earlier = run.continues ? this.#byResponse.get(run.continues) : undefined;
      if (run.continues && !earlier) {
        this.#waiting.getOrInsert(run.continues, []).push(pack(run));
        continue;
      }
      const history = earlier ? unpack(earlier.entry.run).messages.slice(0, earlier.length) : [];
      const { responseId, continues, ...whole } = { ...run, messages: [...history, ...run.messages] };
      if (!whole.messages.length) continue;
      const entry = this.#merge(whole);
      if (!responseId) continue;
      this.#byResponse.set(responseId, { entry, length: whole.messages.length });
      ready.push(...(this.#waiting.get(responseId) ?? []).map((packed) => unpack(packed)));
      this.#waiting.delete(responseId);
    }
  }

  *[Symbol.iterator](): Generator<{ key: string; run: Run & { id: string } }> {
    this.#adoptOrphans();
    for (const { key, name, run } of this.#entries) yield { key, run: { id: name, ...unpack(run) } };
  }

  #merge(given: Run): Entry {
    const run = this.#withKnownPast(given);
    const chain = chainOf(run);
    const key = chain.at(-1)!;
    const longer = this.#byBeginning.get(key);
    if (longer) {
      if (key === longer.key || !run.messages.some((message) => message.at)) return longer;
      const kept = unpack(longer.run);
      longer.run = pack({ ...kept, messages: reconciled(kept.messages, run.messages) });
      return longer;
    }
    const shorter = this.#byBeginning.get(chain.findLast((link) => this.#byBeginning.get(link)?.key === link) ?? '');
    const messages = shorter ? reconciled(unpack(shorter.run).messages, run.messages) : run.messages;
    const name = `run-${chain.at(messages.findIndex((message) => message.calls))!.slice(0, 12)}`;
    const entry = Object.assign(shorter ?? {}, { run: pack({ ...run, messages }), key, name });
    this.#entries.add(entry);
    for (const [index, link] of chain.entries()) {
      if (this.#byBeginning.has(link)) continue;
      this.#byBeginning.set(link, entry);
      const landmark = landmarkOf(run, messages[index]!);
      if (landmark) this.#byLandmark.set(landmark, { entry, length: index });
    }
    return entry;
  }

  /** A host may drop or summarise the start of a long history. A call seen before says what that start was. */
  #withKnownPast(run: Run): Run {
    const from = run.messages.findLastIndex((message) => this.#byLandmark.has(landmarkOf(run, message)));
    if (from < 0) return run;
    const { entry, length } = this.#byLandmark.get(landmarkOf(run, run.messages[from]!))!;
    const past = unpack(entry.run).messages.slice(0, length);
    const timed = length === from ? reconciled(past, run.messages.slice(0, from)) : past;
    return { ...run, messages: [...timed, ...run.messages.slice(from)] };
  }

  /** A request that continues a response which the logs lack starts a conversation of its own. */
  #adoptOrphans() {
    const waiting = [...this.#waiting.values()].flat();
    const awaited = new Set(waiting.map((run) => unpack(run).responseId));
    const heads = [...this.#waiting.keys()].filter((id) => !awaited.has(id));
    for (const id of new Set([...heads, ...this.#waiting.keys()])) {
      const runs = this.#waiting.get(id) ?? [];
      this.#waiting.delete(id);
      for (const run of runs) this.add({ ...unpack(run), continues: undefined });
    }
  }
}
