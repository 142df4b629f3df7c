import { hash } from 'node:crypto';
import type { LoggedMessage, Run } from '../formats/types';
import { pack, type Packed, unpack } from './packed';

interface Entry {
  run: Packed<Run>;
  /** The digest of all its messages. */
  key: string;
  /** For a run with no id: a digest of its opening, which stays the same as the run grows. */
  name: string;
}

export const digest = (text: string) => hash('sha256', text, 'hex').slice(0, 24);

/** One digest for each beginning of the run. */
function chainOf({ id, principal, messages }: Run): string[] {
  let link = JSON.stringify([id, principal]);
  return messages.map(
    ({ role, text, calls, callId }) => (link = digest(link + JSON.stringify([role, text, calls, callId]))),
  );
}

function lendTimes(from: LoggedMessage[], to: LoggedMessage[]) {
  for (const [index, message] of to.entries()) message.at ??= from[index]?.at;
}

/** Each request to a model repeats the history before it. This keeps every conversation once, at its longest. */
export class Runs {
  #entries = new Set<Entry>();
  #byBeginning = new Map<string, Entry>();
  #byResponse = new Map<string, { entry: Entry; length: number }>();
  #waiting = new Map<string, Packed<Run>[]>();

  add(first: Run) {
    const ready = [first];
    for (const run of ready) {
      const earlier = run.continues ? this.#byResponse.get(run.continues) : undefined;
      if (run.continues && !earlier) {
        this.#waiting.set(run.continues, [...(this.#waiting.get(run.continues) ?? []), pack(run)]);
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

  #merge(run: Run): Entry {
    const chain = chainOf(run);
    const key = chain.at(-1)!;
    const longer = this.#byBeginning.get(key);
    if (longer) {
      if (key === longer.key || !run.messages.some((message) => message.at)) return longer;
      const kept = unpack(longer.run);
      lendTimes(run.messages, kept.messages);
      longer.run = pack(kept);
      return longer;
    }
    const shorter = this.#byBeginning.get(chain.findLast((link) => this.#byBeginning.get(link)?.key === link) ?? '');
    if (shorter) lendTimes(unpack(shorter.run).messages, run.messages);
    const name = `run-${chain.at(run.messages.findIndex((message) => message.calls))!.slice(0, 12)}`;
    const entry = Object.assign(shorter ?? {}, { run: pack(run), key, name });
    this.#entries.add(entry);
    for (const link of chain) if (!this.#byBeginning.has(link)) this.#byBeginning.set(link, entry);
    return entry;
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
