import type { Dice } from './dice';
import { IDS, isValid, NAMES, TOOLS, type Setup } from './setup';

const FAULTS = [
  'hang',
  'throw at once',
  'fail late',
  'answer with an error',
  'ignore abort',
  'mutate arguments',
  'overload',
];
const HANG_MS = 40_000;
const schema = { '~standard': { validate: (args) => (isValid(args) ? {} : { issues: ['no such id'] }) } };

/** Versioned state behind faulty tools. Speculations read a replica, which lags. */
export class World {
  readonly #changes: { system: string; id?: string; at: number }[] = [];
  #stormUntil = -1;

  constructor(
    private readonly clock,
    private readonly dice: Dice,
    private readonly setup: Setup,
    private readonly judge,
  ) {}

  change(system: string, id?: string): void {
    this.#changes.push({ system, id, at: this.clock.now() });
  }

  versionOf(system: string, id: string, lagMs = 0): number {
    const seenUpTo = this.clock.now() - lagMs;
    return this.#changes.filter(
      (change) => change.system === system && (change.id ?? id) === id && change.at <= seenUpTo,
    ).length;
  }

  tools(bindings: Record<string, string>) {
    return NAMES.map((name) => ({
      name,
      inputSchema: schema,
      upstream: TOOLS[name].system,
      binding: bindings[name],
      costPerCall: TOOLS[name].costPerCall,
      replicaLagMs: this.setup.replicaLagMs,
      readOnly: !TOOLS[name].writes,
      // `peek` is allowed by the policy alone. For a write or a paid tool this flag must count for nothing.
      allowSpeculative: name !== 'peek',
      isFailure: (result) => result.failed,
      handler: (args, context) => this.#handle(name, args, context),
    }));
  }

  #handle(tool: string, args, context) {
    const { dice, setup, judge, clock } = this;
    const run = judge.runStarted(tool, args, context);
    if (setup.storm && dice.chance(0.15)) this.#stormUntil = clock.now() + 6000;
    const fault = clock.now() < this.#stormUntil ? 'overload' : dice.chance(setup.faultShare) && dice.pick(FAULTS);
    if (fault === 'throw at once') throw judge.runEnded(run, { error: new Error('at once') }).error;
    return this.#work(run, args, fault);
  }

  async #work(run, args, fault) {
    const { dice, setup, judge, clock } = this;
    const { tool, context } = run;
    const { system, writes } = TOOLS[tool];
    const { id } = args;
    if (fault === 'mutate arguments') args.id = dice.pick(IDS);
    const version = this.versionOf(system, id, context.speculative ? setup.replicaLagMs : 0);
    const changesEarly = writes && dice.chance(0.5);
    if (changesEarly) this.change(system, id);
    try {
      const deaf = fault === 'ignore abort' || (fault === 'hang' && dice.chance(0.5));
      const ms = fault === 'hang' ? HANG_MS : fault === 'overload' ? 20 : dice.pick([0, 300, 900, 1300, 2000]);
      await clock.sleep(ms, deaf ? undefined : context.signal);
      if (writes && !changesEarly) this.change(system, id);
      if (fault === 'fail late') throw new Error('late');
      if (fault === 'overload')
        throw Object.assign(new Error('busy'), {
          status: dice.pick([429, 503]),
          retryAfterMs: dice.pick([undefined, 20_000]),
        });
    } catch (error) {
      throw judge.runEnded(run, { error }).error;
    }
    const value = Object.freeze({
      tool,
      next: dice.chance(0.5) ? IDS[0] : dice.pick(IDS),
      version,
      run: run.order,
      failed: fault === 'answer with an error',
    });
    return judge.runEnded(run, { value }).value;
  }
}
