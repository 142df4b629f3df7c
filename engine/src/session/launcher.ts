import { loadRefusal, permissionRefusal, slotRefusal, thresholdRefusal, type Refusal } from '../schedule/gate';
import { REDACTED } from '../redact';
import type { RegisteredTool } from '../tools/registry';
import { Audit } from './audit';
import type { Candidate } from './candidate';
import type { SessionContext } from './context';
import { Fates } from './fates';
import type { Discard } from './speculation';
import { ToolSpeculation } from './tool-speculation';

/** Results in hand are bounded too, or a long list of instant reads could be fetched whole. */
const MAX_OPEN = 16;

/** A session's tool speculations: it launches the candidates that the gate lets through. */
export class Launcher {
  /** By fingerprint. */
  readonly open = new Map<string, ToolSpeculation>();
  readonly #running = new Set<{ holdsSlot: boolean }>();
  #validity = new Map<string, boolean | 'pending'>();
  #alarm: { at: number; timer: unknown } | undefined;
  fates: Fates;

  constructor(
    private readonly session: SessionContext,
    /** Asks for another round of `consider`. */
    private readonly wake: () => void,
    /** The same, on a new forecast. */
    private readonly rescore: () => void,
  ) {
    this.fates = new Fates(session);
  }

  /** The model has moved, or the user has spoken. */
  startAfresh(): void {
    this.fates.close();
    this.fates = new Fates(this.session);
    this.#validity = new Map();
    this.#clearAlarm();
  }

  discardAll(discard: Discard): void {
    for (const speculation of this.open.values()) speculation.discard(discard);
  }

  /** The speculation that may serve this call, if there is one. */
  take(key: string): ToolSpeculation | undefined {
    this.open.get(key)?.review();
    const speculation = this.open.get(key);
    this.open.delete(key);
    return speculation;
  }

  consider(candidate: Candidate, thinkLeftMs: number): void {
    const { session, fates } = this;
    const { core, sessionId } = session;
    const { key, probability } = candidate;
    const tool = core.tools.get(candidate.tool);
    if (!tool || this.open.has(key) || !fates.mayLaunch(key)) return;
    const refusal = thresholdRefusal(tool, probability) ?? permissionRefusal(core, tool) ?? this.#hostRefusal(tool);
    if (refusal) return fates.skipped(candidate, refusal);
    if (candidate.notBefore > session.now) return this.#wakeAt(candidate.notBefore);

    const valid = this.#isValid(tool, candidate);
    if (valid === 'pending') return;
    if (!valid)
      return fates.skipped(candidate, {
        reason: 'arguments-unknown',
        detail: "The guess does not fit the tool's schema.",
      });

    const scope = session.scopeOf(tool, candidate.args);
    const obstacle = core.writes.obstacleTo(scope, tool.settings.replicaLagMs);
    if (obstacle) {
      if ('until' in obstacle) this.#wakeAt(obstacle.until);
      else obstacle.onEnd.add(this.wake);
      const detail = `A write by ${obstacle.by.tool} ${'until' in obstacle ? 'may not have reached the replica' : 'is under way'}.`;
      return fates.skipped(candidate, { reason: 'backing-off', detail }, { outdatedBy: obstacle.by });
    }

    const busy = slotRefusal(tool, probability, this.open.size >= MAX_OPEN ? Infinity : this.#inFlight);
    if (busy) return fates.skipped(candidate, busy, {});
    const strain = loadRefusal(core, tool, { sessionId, probability, thinkLeftMs });
    if (strain) return fates.skipped(candidate, strain);

    const speculation: ToolSpeculation = new ToolSpeculation(session, tool, candidate, scope, () =>
      this.#changed(speculation),
    );
    fates.launched(candidate);
    this.open.set(key, speculation);
    this.#running.add(speculation);
  }

  /** Runs a committed call again, if there is room, to see whether its answer had moved. */
  audit(tool: RegisteredTool, committed: ToolSpeculation, value: unknown): void {
    const { core, sessionId } = this.session;
    const audit = new Audit(this.session, tool, committed, value);
    core.background.record(() => {
      const refusal =
        slotRefusal(tool, 1, this.#inFlight) ?? loadRefusal(core, tool, { sessionId, probability: 1, thinkLeftMs: 0 });
      if (refusal) return audit.cancel();
      this.#running.add(audit);
      void audit.run().then(() => {
        this.#running.delete(audit);
        this.wake();
      });
    });
  }

  get #inFlight(): number {
    return [...this.#running].filter((run) => run.holdsSlot).length;
  }

  #changed(speculation: ToolSpeculation): void {
    const { candidate, discarded } = speculation;
    if (speculation.result) this.#running.delete(speculation);
    if (discarded && this.open.get(candidate.key) === speculation) {
      this.open.delete(candidate.key);
      this.fates.discarded(candidate, discarded);
      // The model has thought for longer than expected, which changes the odds.
      if (discarded.reason === 'expired') this.rescore();
    }
    this.wake();
  }

  #hostRefusal({ name }: RegisteredTool): Refusal | undefined {
    if (this.session.options.mayRunEarly?.(name) ?? true) return undefined;
    return { reason: 'not-allowed', detail: 'The agent does not let this tool run early here.' };
  }

  #isValid(tool: RegisteredTool, { key, args, trigger }: Candidate): boolean | 'pending' {
    const validity = this.#validity;
    const id = tool.declaration.identity + key;
    if (!validity.has(id)) {
      const masked = trigger === 'prediction' && JSON.stringify(args).includes(REDACTED);
      const verdict = !masked && tool.accepts(structuredClone(args));
      validity.set(id, typeof verdict === 'boolean' ? verdict : 'pending');
      if (typeof verdict !== 'boolean') void verdict.then((valid) => validity.set(id, valid)).then(this.wake);
    }
    return validity.get(id) ?? false;
  }

  #wakeAt(at: number): void {
    if (this.#alarm && this.#alarm.at <= at) return;
    this.#clearAlarm();
    const timer = this.session.core.clock.setTimeout(() => {
      this.#alarm = undefined;
      this.wake();
    }, at - this.session.now);
    this.#alarm = { at, timer };
  }

  #clearAlarm(): void {
    if (this.#alarm) this.session.core.clock.clearTimeout(this.#alarm.timer);
    this.#alarm = undefined;
  }
}
