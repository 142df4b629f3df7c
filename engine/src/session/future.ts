import { randomBytes } from 'node:crypto';
import { asArguments } from '../episode';
import type { Forecast } from '../predict';
import { modelRefusal } from '../schedule/model-gate';
import type { SessionContext } from './context';
import { EarlyTurn, estimateTokens, requestKey, type ModelRequest } from './early-turn';
import { Outlook } from './outlook';
import type { Position } from './path';
import { contentOf, valueOf } from './run-tool';
import type { Discard } from './speculation';
import type { ToolSpeculation } from './tool-speculation';

/** Nine letters and digits, which every provider accepts. */
const inventCallId = () => randomBytes(5).toString('hex').slice(1);

/** While the model runs ahead, calls come about this many times sooner than the predictor has seen them come. */
const RUN_AHEAD_PACE = 3;

/** One predicted step on from the history before it, built on speculative results. */
export class Future {
  readonly parents: ToolSpeculation[];
  readonly outlook: Outlook;
  /** Its forecast, if that holds as it is once the step has come true. */
  readonly lasting: Forecast | undefined;
  /** What the model would be asked here, once the request before it is known. */
  request: ModelRequest | undefined;
  turn: EarlyTurn | undefined;
  #building = false;
  #dropped = false;

  constructor(
    private readonly session: SessionContext,
    before: Outlook,
    { parents, runsAhead }: { parents: ToolSpeculation[]; runsAhead: boolean },
    private readonly wake: () => void,
  ) {
    this.parents = parents;
    const { redact, tools } = session.core;
    const forecaster = before.forecaster.fork();
    const calls = this.#calls.map(({ tool, args, result }) => {
      const registered = tools.get(tool);
      return { tool, args: asArguments(redact(args)), result: registered && redact(contentOf(registered, result)) };
    });
    forecaster.add({ type: 'step', calls, thinkMs: before.forecast.thinkMs });
    this.outlook = new Outlook(session, forecaster, { elapsedMs: 0 }, runsAhead ? RUN_AHEAD_PACE : 1);
    this.lasting = runsAhead ? undefined : this.outlook.forecast;
  }

  /** Why it can no longer come true, if it cannot. */
  get undone(): Discard | undefined {
    const discarded = this.parents.find((parent) => parent.discarded)?.discarded;
    return discarded && { reason: discarded.reason, outdatedBy: discarded.outdatedBy };
  }

  follows(keys: string[]): boolean {
    return (
      keys.length === this.parents.length && this.parents.every(({ candidate }, index) => candidate.key === keys[index])
    );
  }

  /** Works towards starting the model's turn here, given the request before it. */
  runAhead(before: ModelRequest, { probability, leadMs }: { probability: number; leadMs: number }): void {
    if (this.turn || this.#dropped) return;
    if (!this.request) return this.#buildRequest(before);
    const tokens = estimateTokens(this.request.messages);
    if (modelRefusal(this.session.core, { agent: this.session.options.agent, probability, leadMs, tokens })) return;
    // The latest way to ask, in case the host makes a new one for each turn.
    const request = { ...before, messages: this.request.messages };
    const key = requestKey(request);
    const parentId = this.parents.at(-1)?.id;
    if (key) this.turn = new EarlyTurn(this.session, request, key, { probability, parentId, tokens }, this.wake);
  }

  positionAfter(before: ModelRequest | undefined): Position {
    const { outlook, request, turn } = this;
    const next = before && request && { ...before, messages: request.messages };
    return { outlook, request: next, askedAt: turn?.launchedAt, reply: turn?.reply, parentId: this.parents.at(-1)?.id };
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
