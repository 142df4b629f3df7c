import { isValid, TOOLS, type Setup } from './setup';

const LEDGER_MS = 50;

/**
 * Holds the engine to its promises, from what the tools and the agents see. It shares no code with the engine,
 * and reads its events only to check them.
 */
export class Judge {
  readonly broken: string[] = [];
  readonly runs = [];
  readonly calls = [];
  /** A write that missed the ledger counts as an outside writer to other instances. */
  ledgerLostWrite = false;
  readonly #writes = [];
  readonly #ledgerDoneAt: number[] = [];
  readonly #retryAt = new Map<string, number>();
  #order = 0;

  constructor(
    private readonly clock,
    private readonly setup: Setup,
    private readonly operator,
    private readonly ambient,
  ) {}

  check(holds: unknown, promise: string): void {
    if (!holds) this.broken.push(`${promise} (at ${this.clock.now()} ms)`);
  }

  ledgerAsked(takesMs: number): void {
    this.ledgerLostWrite ||= takesMs > LEDGER_MS;
    this.#ledgerDoneAt.push(this.clock.now() + Math.min(takesMs, LEDGER_MS));
  }

  userSpoke(agent): void {
    agent.spokeAt = ++this.#order;
  }

  writeAnnounced(system: string, id?: string): void {
    this.#writes.push({
      system,
      id,
      announced: true,
      started: ++this.#order,
      ended: this.#order,
      endedAt: this.clock.now(),
    });
  }

  runStarted(tool: string, args, context) {
    const { speculative, headers, context: agent, extra: call } = context;
    const run = {
      tool,
      id: args.id,
      context,
      agent,
      speculative,
      order: ++this.#order,
      at: this.clock.now(),
      system: TOOLS[tool].system,
    };
    this.check(
      context.principal === agent.principal && (!this.ambient || this.ambient.getStore() === agent),
      "Private: it ran with another's credentials",
    );
    this.check(Object.keys(headers).length === (speculative ? 3 : 0), 'Transparent: the shadow headers are wrong');
    if (speculative) this.#checkLaunch(run, args);
    else {
      const mayWaitUntil = call.at + (this.setup.instances > 1 ? LEDGER_MS : 0);
      this.check(
        run.at <= Math.max(mayWaitUntil, this.#lastFailureFor(call)),
        'Real calls first: a real call was kept waiting',
      );
      this.check(args === call.args && args.id === call.id, "Transparent: a real call's arguments were changed");
      this.check(!call.run, 'Real calls first: a real call ran twice');
      call.run = run;
      if (TOOLS[tool].writes)
        this.#writes.push((run.write = { ...run, started: run.order, ended: Infinity, endedAt: Infinity }));
    }
    this.runs.push(run);
    if (run.write && this.setup.instances > 1) {
      const entered = this.#ledgerDoneAt.filter((at) => at <= run.at).length;
      this.check(
        this.runs.filter((other) => other.write).length <= entered,
        'Fresh: a write ran before the ledger had it',
      );
    }
    return run;
  }

  runEnded(run, outcome) {
    const now = this.clock.now();
    Object.assign(run, { outcome, endedAt: now });
    if (run.write) Object.assign(run.write, { ended: ++this.#order, endedAt: now });
    if (outcome.error?.retryAfterMs && !run.context.signal.aborted)
      this.#retryAt.set(`${run.agent.instance} ${run.system}`, now + outcome.error.retryAfterMs);
    return outcome;
  }

  callStarted(agent, tool: string, args, version: number) {
    const call = {
      agent,
      tool,
      args,
      id: args.id,
      version,
      order: ++this.#order,
      at: this.clock.now(),
      spokeAt: agent.spokeAt,
    };
    this.calls.push(Object.assign(call, { permitted: this.operator.permits(tool) }));
    return call;
  }

  callEnded(call, outcome): void {
    call.ended = true;
    if ('error' in outcome) {
      const own = call.run ? outcome.error === call.run.outcome?.error : call.signal?.aborted;
      return this.check(
        own,
        `Fails open: a call failed with "${outcome.error?.message}", which its handler did not throw`,
      );
    }
    const run = call.run ?? this.runs.find((other) => other.outcome?.value === outcome.value);
    this.check(run && run.outcome?.value === outcome.value, 'Transparent: the result is not what the handler returned');
    if (run && !call.run) this.#checkCommit(call, run);
  }

  #checkCommit(call, run): void {
    this.check(run.speculative && !run.servedTo, 'Fresh: a result was served twice');
    run.servedTo = call;
    this.check(run.agent === call.agent, 'Private: a result crossed sessions');
    this.check(run.tool === call.tool && run.id === call.id, 'Transparent: it served another call');
    this.check(!run.outcome.value.failed, 'Transparent: a failed speculation was served');
    this.check(call.permitted, 'Opt-in: it committed without permission');
    this.check(run.order > call.spokeAt, 'Fresh: it was launched before the user last spoke');
    this.check(call.at - run.at <= this.setup.policy.maxAgeMs, 'Fresh: it was too old');
    const writes = this.#writesOver(run).filter((write) => write.started < call.order);
    this.check(
      writes.every((write) => write.ended < run.order),
      'Fresh: it was launched before a write in its scope ended',
    );
    this.check(this.ledgerLostWrite || run.outcome.value.version >= call.version, 'Fresh: it served an old version');
  }

  #checkLaunch(run, args): void {
    const { policy, replicaLagMs } = this.setup;
    const { agent, at } = run;
    this.check(this.operator.permits(run.tool), 'Opt-in: it ran early without permission');
    this.check(isValid(args), 'Transparent: a guess broke the schema');
    const local = this.#writesOver(run).filter((write) => write.announced || write.agent.instance === agent.instance);
    this.check(
      local.every((write) => write.endedAt + replicaLagMs <= at),
      'Fresh: it launched before the replica had a write',
    );
    this.check(at >= (this.#retryAt.get(`${agent.instance} ${run.system}`) ?? 0), 'Bounded: it ignored Retry-After');
    const flying = this.runs.filter(
      (other) =>
        other.speculative && !other.outcome && other.agent.instance === agent.instance && !this.#mayBeJoined(other),
    );
    run.alongside = flying.filter((other) => other.agent === agent).length;
    this.check(run.alongside < 2, 'Bounded: three speculations in flight in one session');
    this.check(
      flying.filter((other) => other.system === run.system).length < policy.maxInFlightPerUpstream,
      'Bounded: too many at one upstream',
    );
    run.context.signal.addEventListener('abort', () => (run.abortedAt = this.clock.now()));
  }

  /** The calls that could have taken this run while it was in flight. */
  takersOf(run) {
    const inTime = (call) =>
      call.order > run.order && call.at <= Math.min(run.endedAt ?? Infinity, run.abortedAt ?? Infinity);
    return this.calls.filter(
      (call) => call.agent === run.agent && call.tool === run.tool && call.id === run.id && inTime(call),
    );
  }

  #mayBeJoined(run): boolean {
    return this.takersOf(run).some((call) => !call.run);
  }

  #lastFailureFor(call): number {
    const failed = this.runs.filter(
      (run) =>
        run.speculative && (run.outcome?.error || run.outcome?.value.failed) && this.takersOf(run).includes(call),
    );
    return Math.max(0, ...failed.map((run) => run.endedAt));
  }

  #writesOver(run) {
    const { narrowest } = this.operator;
    return this.#writes.filter((write) => {
      if (this.ledgerLostWrite && !write.announced && write.agent.instance !== run.agent.instance) return false;
      if (narrowest === 'none') return true;
      return write.system === run.system && (narrowest === 'system' || (write.id ?? run.id) === run.id);
    });
  }
}
