import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../json';
import { permissionRefusal, spendOn } from '../schedule/gate';
import type { Reader } from '../schedule/writes';
import type { Scope } from '../scope';
import { snapshot } from '../snapshot';
import type { RegisteredTool } from '../tools/registry';
import type { SessionContext } from './context';
import { contentOf, runTool } from './run-tool';
import type { ToolSpeculation } from './tool-speculation';

/** A committed call run once more, to compare answers. Its own answer is never served. */
export class Audit implements Reader {
  readonly scope: Scope;
  readonly holdsSlot = true;
  readonly #served: Json;
  readonly #abort = new AbortController();

  constructor(
    private readonly session: SessionContext,
    private readonly tool: RegisteredTool,
    private readonly committed: ToolSpeculation,
    value: unknown,
  ) {
    this.scope = committed.scope;
    // Taken now, since the agent may change what it was given.
    this.#served = snapshot(contentOf(tool, value));
    session.core.writes.readers.add(this);
  }

  /** A write that the engine saw explains a different answer. */
  outdate(): void {
    this.cancel();
  }

  cancel(): void {
    this.session.core.writes.readers.delete(this);
    this.#abort.abort();
  }

  /** Never rejects. */
  async run(): Promise<void> {
    const { session, tool, committed } = this;
    const { core } = session;
    const { signal } = this.#abort;
    const unsafe = core.tools.get(tool.name) !== tool || permissionRefusal(core, tool) !== undefined;
    if (signal.aborted || unsafe || core.writes.obstacleTo(this.scope, tool.settings.replicaLagMs))
      return this.cancel();

    const condition = core.health.of(tool);
    const watch = condition.watch(session, true);
    watch.preempt = () => this.cancel();
    core.budgets.charge(tool.name, spendOn(tool));
    const timer = core.clock.setTimeout(() => this.cancel(), tool.settings.timeoutMs);
    const args = structuredClone(committed.candidate.args);
    const outcome = await session.asCaller(() => runTool(tool, args, session.toolContext(signal, randomUUID()), watch));
    core.clock.clearTimeout(timer);
    core.writes.readers.delete(this);
    if (outcome.ended !== 'well' || signal.aborted) return;

    core.background.guard('audit', () => {
      const differed = !isDeepStrictEqual(this.#served, snapshot(contentOf(tool, outcome.value)));
      session.emit({
        type: 'audit.checked',
        speculationId: committed.id,
        tool: tool.name,
        differed,
        cost: tool.settings.costPerCall,
      });
      condition.recordAudit(differed);
    });
  }
}
