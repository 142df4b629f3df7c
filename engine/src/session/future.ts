import { randomBytes } from 'node:crypto';
import type { ReplySummary } from '../api';
import { asArguments } from '../episode';
import { fingerprint } from '../fingerprint';
import type { JsonArgs } from '../json';
import { modelRefusal } from '../schedule/model-gate';
import { streamedCandidate, type Candidate } from './candidate';
import type { SessionContext } from './context';
import { EarlyTurn, estimateTokens, requestKey, type ModelRequest } from './early-turn';
import { Outlook } from './outlook';
import { contentOf, valueOf } from './run-tool';
import type { Discard } from './speculation';
import type { ToolSpeculation } from './tool-speculation';

/** The calls that a reply is expected, or known, to make. */
export interface NextStep {
  calls: Candidate[];
  probability: number;
}

/** Nine letters and digits, which every provider accepts. */
const inventCallId = () => randomBytes(5).toString('hex').slice(1);

/** A reply that is in leaves no doubt about its calls. Only calls with nothing beside them can be built on. */
export function stepOfReply({ text, opaque, calls }: ReplySummary): NextStep {
  const known = calls.flatMap(({ tool, args }) => {
    const key = fingerprint(tool, args);
    return key ? [{ ...streamedCandidate(key, tool, args as JsonArgs), trigger: 'prediction' as const }] : [];
  });
  return text || opaque || known.length < calls.length
    ? { calls: [], probability: 0 }
    : { calls: known, probability: 1 };
}

/** One predicted step on from the history before it, built on speculative results. */
export class Future {
  readonly outlook: Outlook;
  /** What the model would be asked here, once the request before it is known. */
  request: ModelRequest | undefined;
  turn: EarlyTurn | undefined;
  #building = false;
  #dropped = false;

  constructor(
    private readonly session: SessionContext,
    before: Outlook,
    readonly parents: ToolSpeculation[],
    private readonly wake: () => void,
  ) {
    const { redact, tools } = session.core;
    const forecaster = before.forecaster.fork();
    const calls = this.#calls.map(({ tool, args, result }) => {
      const registered = tools.get(tool);
      return { tool, args: asArguments(redact(args)), result: registered && redact(contentOf(registered, result)) };
    });
    forecaster.add({ type: 'step', calls, thinkMs: before.forecast.thinkMs });
    this.outlook = new Outlook(session, forecaster);
  }

  /** Why it can no longer come true, if it cannot. */
  get undone(): Discard | undefined {
    const discarded = this.parents.find((parent) => parent.discarded)?.discarded;
    return discarded && { reason: discarded.reason, outdatedBy: discarded.outdatedBy };
  }

  follows(keys: (string | undefined)[]): boolean {
    return (
      keys.length === this.parents.length && this.parents.every(({ candidate }, index) => candidate.key === keys[index])
    );
  }

  /** Works towards starting the model's turn here, given the request before it. */
  runAhead(before: ModelRequest, probability: number): void {
    if (this.turn || this.#dropped) return;
    if (!this.request) return this.#buildRequest(before);
    const tokens = estimateTokens(this.request.messages);
    if (modelRefusal(this.session.core, { agent: this.session.options.agent, probability, tokens })) return;
    // The latest way to ask, in case the host makes a new one for each turn.
    const request = { ...before, messages: this.request.messages };
    const key = requestKey(request);
    const parentId = this.parents.at(-1)?.id;
    if (key) this.turn = new EarlyTurn(this.session, request, key, { probability, parentId, tokens }, this.wake);
  }

  drop(discard: Discard): void {
    this.#dropped = true;
    this.turn?.discard(discard);
  }

  get #calls() {
    return this.parents.map(({ candidate: { tool, args }, result }) => ({
      tool,
      args,
      result: result && valueOf(result.outcome),
    }));
  }

  #buildRequest(before: ModelRequest): void {
    if (this.#building) return;
    this.#building = true;
    const { tools } = this.session.core;
    const calls = this.#calls.map((call) => ({
      ...call,
      args: tools.inModelsOrder(call.tool, call.args),
      id: inventCallId(),
    }));
    void (async () => {
      this.request = { ...before, messages: await before.dialect.withStep(before.messages, calls) };
      this.wake();
      // A result that the host's format cannot hold means no run-ahead from here, and nothing worse.
    })().catch(() => undefined);
  }
}
