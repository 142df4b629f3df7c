import type { CallOptions } from '../api';
import { ForerunError, messageOf } from '../errors';
import { fingerprint } from '../fingerprint';
import { snapshot } from '../snapshot';
import type { RegisteredTool } from '../tools/registry';
import type { SessionContext } from './context';
import { CriticalPath } from './critical-path';
import type { CallRecord, History } from './history';
import type { Planner } from './planner';
import { contentOf, runTool, valueOf, type Outcome } from './run-tool';
import type { ToolSpeculation } from './tool-speculation';

/** Calls that overlap without end are cut into steps of this many. */
const MAX_CALLS_PER_STEP = 64;

function once<Value>(compute: () => Value): () => Value {
  let memo: { value: Value } | undefined;
  return () => (memo ??= { value: compute() }).value;
}

/** A session's real calls: each is served by a speculation, or run. */
export class Calls {
  readonly criticalPath: CriticalPath;
  readonly #open = new Set<CallRecord>();
  #step = { calls: [] as CallRecord[], thinkMs: 0 };
  #count = 0;

  constructor(
    private readonly session: SessionContext,
    private readonly history: History,
    private readonly planner: Planner | undefined,
  ) {
    this.criticalPath = new CriticalPath(session);
  }

  get busy(): boolean {
    return this.#open.size > 0;
  }

  async call(name: string, args: unknown, options: CallOptions): Promise<unknown> {
    const { session, planner } = this;
    const { core, now: startedAt } = session;
    const tool = core.tools.get(name);
    if (!tool) throw new ForerunError('unknown-tool', `There is no tool named "${name}"`);
    const { readOnly } = tool.settings;
    const { callId = `call-${++this.#count}`, signal, reuse = true } = options;

    // Copied now, since the handler may change its arguments.
    const given = snapshot(args);
    const key = readOnly && planner ? core.background.guard('fingerprint', () => fingerprint(name, args)) : undefined;
    const record: CallRecord = { tool: name, key, args: once(() => core.redact(given)), result: () => undefined };
    this.#start(record, callId);
    session.emit(() => ({ type: 'call.started', callId, tool: name, readOnly, args: record.args() }));

    if (!reuse) planner?.discardAll({ reason: 'revoked', detail: 'A call carried more than its arguments.' });
    const speculation = planner?.asked(signal?.aborted ? undefined : key);
    let outcome = speculation && (await speculation.serve(callId, signal));
    const served = speculation?.phase === 'committed' ? speculation : undefined;
    const explainMiss = readOnly && !served ? planner?.missOf(tool, key, speculation) : undefined;
    outcome ??= await (readOnly ? this.#run(tool, args, options) : this.#write(tool, args, options));

    const ended = outcome;
    const durationMs = session.now - startedAt;
    record.speculationId = served?.id;
    if (ended.ended !== 'threw')
      record.result = once(() => core.background.guard('recording', () => core.redact(contentOf(tool, ended.value))));
    session.emit(() => ({
      type: 'call.ended',
      ...{ callId, tool: name, readOnly, durationMs, speculationId: served?.id, result: record.result() },
      error: ended.ended === 'threw' ? core.redact(messageOf(ended.error)) : undefined,
      miss: explainMiss && core.background.guard('prediction', explainMiss),
    }));
    this.criticalPath.callEnded(callId, name, startedAt + Math.max(durationMs, served?.result?.durationMs ?? 0));
    this.#end(record);
    if (served) this.#maybeAudit(tool, served, ended);
    return valueOf(ended);
  }

  #run(
    tool: RegisteredTool,
    args: unknown,
    { signal = new AbortController().signal, extra }: CallOptions,
  ): Promise<Outcome> {
    const { session } = this;
    return runTool(
      tool,
      args,
      { ...session.toolContext(signal), extra },
      session.core.health.of(tool).watch(session, false),
    );
  }

  #write(tool: RegisteredTool, args: unknown, options: CallOptions): Promise<Outcome> {
    const { session } = this;
    const by = { tool: tool.name, sessionId: session.sessionId };
    this.planner?.branch.flush({ reason: 'outdated-by-write', outdatedBy: by });
    return session.core.writes.during(by, session.scopeOf(tool, args), () => this.#run(tool, args, options));
  }

  #maybeAudit(tool: RegisteredTool, served: ToolSpeculation, outcome: Outcome): void {
    const { random, background } = this.session.core;
    const { auditShare } = tool.settings;
    if (auditShare && random() < auditShare)
      background.guard('audit', () => this.planner?.launcher.audit(tool, served, valueOf(outcome)));
  }

  #start(record: CallRecord, callId: string): void {
    if (!this.#step.calls.length) this.#step.thinkMs = this.history.thinkingMs;
    this.#step.calls.push(record);
    this.#open.add(record);
    this.criticalPath.callStarted(callId, record.tool);
  }

  #end(record: CallRecord): void {
    const { calls, thinkMs } = this.#step;
    this.#open.delete(record);
    if (this.busy && calls.length - this.#open.size < MAX_CALLS_PER_STEP) return;
    const finished = calls.filter((call) => !this.#open.has(call));
    this.#step = { calls: [...this.#open], thinkMs: 0 };
    this.history.stepEnded(finished, thinkMs);
    this.planner?.stepEnded(finished, this.busy);
  }
}
