import type { ReplySummary } from '../api';
import type { Miss } from '../events';
import { fingerprint } from '../fingerprint';
import { isRecord, type JsonArgs } from '../json';
import type { Forecast } from '../predict';
import { engineRefusal, latencyOf } from '../schedule/gate';
import { expectedSavingMs, keepAbove } from '../schedule/plan';
import type { RegisteredTool } from '../tools/registry';
import { Branch } from './branch';
import { streamedCandidate, type Candidate } from './candidate';
import type { SessionContext } from './context';
import type { CallRecord, History } from './history';
import { Launcher } from './launcher';
import { Outlook } from './outlook';
import { MISPREDICTED, type Discard } from './speculation';
import type { ToolSpeculation } from './tool-speculation';

/** A reply's first words say the most about its calls, so it is scored again as it passes each of these lengths. */
const RESCORE_AT_CHARACTERS = [12, 40, 120, 360];
const MAX_STREAMED_CALLS = 32;
const CALLS_FOLLOW_WITHIN_MS = 250;

/** What the model has streamed and asked for since its last move. */
const newMove = () => ({
  text: '',
  streamed: [] as Candidate[],
  streamedWrite: false,
  /** Real calls by fingerprint, each with the speculation that it took. */
  asked: new Map<string, ToolSpeculation | undefined>(),
  /** A real call was not foreseen, so the forecast is in doubt until that call ends. */
  surprised: false,
  /** Past this the model has evidently turned to the user, whose answer would outdate any guess. */
  guessUntil: Infinity,
  /** The reply held words or reasoning, which a predicted step has not. */
  spoke: false,
  /** The forecast for this move, where looking ahead has made it already. */
  foreseen: undefined as Forecast | undefined,
});

/** Keeps a session's speculations in step with what is likely. All of its thinking happens off the call's path. */
export class Planner {
  readonly launcher: Launcher;
  readonly branch: Branch;
  #outlook: Outlook | undefined;
  #move = newMove();
  #stopped = false;

  constructor(
    private readonly session: SessionContext,
    private readonly history: History,
  ) {
    this.launcher = new Launcher(session, this.#wake, this.#rescore);
    this.branch = new Branch(session, this.#wake);
    this.#wake();
  }

  userSpoke(): void {
    this.discardAll({ reason: 'outdated-by-user' });
    this.#startAfresh();
  }

  streamedText(delta: string): void {
    const before = this.#move.text.length;
    if (before >= Math.max(...RESCORE_AT_CHARACTERS)) return;
    const after = (this.#move.text += delta).length;
    if (RESCORE_AT_CHARACTERS.some((length) => before < length && length <= after)) this.#rescore();
  }

  /** The model's words are whole. Any calls that go with them are moments away. */
  modelSpoke(saidAnything: boolean): void {
    this.#move.spoke ||= saidAnything;
    this.#move.guessUntil = this.session.now + CALLS_FOLLOW_WITHIN_MS;
  }

  replied(reply: ReplySummary): void {
    this.branch.replied(reply);
    if (reply.calls.length) return;
    this.#move.guessUntil = -Infinity;
    this.discardAll({ ...MISPREDICTED, detail: 'The model answered with no call.' });
  }

  streamedCall(name: string, args: unknown): void {
    const move = this.#move;
    // A read that follows a write in one reply must see that write.
    move.streamedWrite ||= !this.session.core.tools.get(name)?.settings.readOnly;
    const key = move.streamedWrite || !isRecord(args) ? undefined : fingerprint(name, args);
    if (key && move.streamed.length < MAX_STREAMED_CALLS)
      move.streamed.push(streamedCandidate(key, name, structuredClone(args) as JsonArgs));
    this.#wake();
  }

  /** A real call is starting. Returns the speculation that may serve it. */
  asked(key: string | undefined): ToolSpeculation | undefined {
    const speculation = key === undefined ? undefined : this.launcher.take(key);
    if (key !== undefined) this.#move.asked.set(key, speculation);
    this.#move.surprised ||= !speculation;
    this.#wake();
    return speculation;
  }

  /** `taken` is a speculation that the call took, only to find it unusable. */
  missOf(tool: RegisteredTool, key: string | undefined, taken: ToolSpeculation | undefined): () => Miss {
    const { fates } = this.launcher;
    if (taken?.discarded) fates.discarded(taken.candidate, taken.discarded);
    return fates.missOf(tool, key);
  }

  stepEnded(calls: CallRecord[], callsStillOpen: boolean): void {
    const future = this.branch.advance(calls);
    const { spoke } = this.#move;
    this.#startAfresh();
    if (!spoke) this.#move.foreseen = future?.lasting;
    this.#move.surprised = callsStillOpen;
  }

  /** The policy, the tools or the host's hold has changed. */
  review(): void {
    const refusal = engineRefusal(this.session.core);
    for (const speculation of this.launcher.open.values()) speculation.review();
    this.branch.review(refusal && { reason: 'revoked', detail: refusal.detail });
    this.#wake();
  }

  discardAll(discard: Discard): void {
    this.launcher.discardAll(discard);
    this.branch.flush(discard);
  }

  stop(discard: Discard): void {
    this.#stopped = true;
    this.discardAll(discard);
    this.#startAfresh();
  }

  #startAfresh(): void {
    this.#outlook = undefined;
    this.#move = newMove();
    this.launcher.startAfresh();
    this.#wake();
  }

  readonly #wake = (): void => {
    if (!this.#stopped) this.session.core.background.plan(this.#plan);
  };

  readonly #rescore = (): void => {
    this.#outlook = undefined;
    this.#wake();
  };

  readonly #plan = (): void => {
    const { launcher, history } = this;
    const { asked, streamed, streamedWrite, surprised, guessUntil } = this.#move;
    if (this.#stopped || surprised) return;
    const rescoring = !this.#outlook;
    const outlook = (this.#outlook ??= this.#lookOut());
    const ahead = this.branch.extend(outlook, (key) => asked.get(key) ?? launcher.open.get(key));
    const likely = likeliestOfEach([...outlook.candidates, ...ahead, ...streamed]);
    if (rescoring) this.#dropRuledOut(likely);

    // While real calls are under way, the guesses after them can wait for the fresh forecast, unless time is short.
    const wanted = new Set([...streamed, ...(streamedWrite ? [] : ahead)].map((candidate) => candidate.key));
    const waits = asked.size > 0 || streamedWrite || this.session.now > guessUntil;
    const ranked = [...likely.values()]
      .filter(({ key }) => !asked.has(key) && (!waits || wanted.has(key)))
      .map((candidate) => ({ candidate, savingMs: this.#expectedSavingMs(candidate, outlook) }))
      .sort((a, b) => b.savingMs - a.savingMs);
    const thinkLeftMs = asked.size ? 0 : outlook.forecast.thinkMs - history.thinkingMs;
    for (const { candidate } of ranked) launcher.consider(candidate, thinkLeftMs);
  };

  #lookOut(): Outlook {
    const { history, session } = this;
    const { fates } = this.launcher;
    const partialText = this.#move.text ? session.core.redact(this.#move.text) : undefined;
    const first = !fates.outlook;
    const foreseen = first && !partialText ? this.#move.foreseen : undefined;
    const outlook = new Outlook(session, history.forecaster, { elapsedMs: history.thinkingMs, partialText, foreseen });
    fates.outlook = outlook;
    if (first) fates.tellUnguessed();
    outlook.forecast.improved?.then(() => this.#outlook === outlook && this.#rescore()).catch(() => undefined);
    return outlook;
  }

  #dropRuledOut(likely: Map<string, Candidate>): void {
    const { tools, policy } = this.session.core;
    for (const [key, speculation] of this.launcher.open) {
      const threshold = tools.get(speculation.candidate.tool)?.settings.threshold ?? policy.threshold;
      const probability = likely.get(key)?.probability ?? 0;
      if (probability < keepAbove(threshold, speculation.result !== undefined)) speculation.discard(MISPREDICTED);
    }
  }

  #expectedSavingMs(candidate: Candidate, { forecast: { thinkMs } }: Outlook): number {
    const { core } = this.session;
    const tool = core.tools.get(candidate.tool);
    if (candidate.trigger === 'stream') return Number.MAX_VALUE;
    return tool ? expectedSavingMs(candidate, { thinkMs, latencyMs: latencyOf(core, tool) }) : 0;
  }
}

/** One candidate for each call: the likeliest, as soon and as urgently as any wants it. */
function likeliestOfEach(candidates: Candidate[]): Map<string, Candidate> {
  const merged = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const other = merged.get(candidate.key) ?? candidate;
    const nextProbability = Math.max(other.nextProbability, candidate.nextProbability);
    const likelier = candidate.trigger === 'stream' || candidate.probability > other.probability ? candidate : other;
    merged.set(candidate.key, { ...likelier, nextProbability });
  }
  return merged;
}
