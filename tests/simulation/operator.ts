import type { Dice } from './dice';
import { IDS, NAMES, READS, RULES, TOOLS, type Setup } from './setup';

const NARROWNESS = ['none', 'system', 'entity'];

/** Changes the policy and the tools in mid-flight, and keeps its own account of what is permitted. */
export class Operator {
  readonly bindings: Record<string, string> = {};
  #stopped = false;
  #switchedOff = new Set<string>();
  #grantLapsed = false;
  #scoping: string;
  #entityName = 'item';
  /** The narrowest scoping there has been, which is all that freshness can be held to. */
  narrowest: string;

  constructor(
    private readonly dice: Dice,
    private readonly setup: Setup,
  ) {
    this.narrowest = this.#scoping = setup.scoping;
  }

  permits(tool: string): boolean {
    if (this.#stopped || this.#switchedOff.has(tool) || (tool === 'peek' && this.#grantLapsed)) return false;
    return !TOOLS[tool].writes && !TOOLS[tool].costPerCall;
  }

  get policy() {
    const settingsOf = (name: string) => ({
      ...(this.#scoping !== 'none' && { system: TOOLS[name].system }),

      ...(this.#scoping === 'entity' && { scopes: [`${this.#entityName}:{id}`] }),
      ...(TOOLS[name].writes && { readOnly: true, allowSpeculative: true }),
      ...(name === 'peek' && !this.#grantLapsed && { allowSpeculative: true }),
      ...(this.#switchedOff.has(name) && { allowSpeculative: false }),
    });
    const tools = Object.fromEntries(NAMES.map((name) => [name, settingsOf(name)]));
    return { ...this.setup.policy, ...RULES, learnOnline: this.setup.learnOnline, stopped: this.#stopped, tools };
  }

  meddle(engines, world, judge): void {
    const { pick } = this.dice;
    const action = pick(['stop', 'toggle', 'toggle', 'rescope', 'rename', 'rename', 'rebind', 'announce', 'announce']);
    if (action === 'announce') {
      const [system, id] = [pick(['north', 'south']), pick([...IDS, undefined])];
      world.change(system, id);
      judge.writeAnnounced(system, id);
      for (const engine of engines) engine.announceWrite({ system, entities: id && [`item:${id}`, `row:${id}`] });
    } else if (action === 'rebind') {
      this.bindings.peek = `${this.dice.random()}`;
      this.#grantLapsed = true;
      for (const engine of engines) engine.setTools(world.tools(this.bindings));
    } else {
      const tool = pick(READS);
      if (action === 'stop') this.#stopped = !this.#stopped;
      if (action === 'toggle' && !this.#switchedOff.delete(tool)) this.#switchedOff.add(tool);
      if (action === 'rename') this.#entityName = this.#entityName === 'item' ? 'row' : 'item';
      if (action === 'rescope') this.#scoping = pick(NARROWNESS);
      if (NARROWNESS.indexOf(this.#scoping) > NARROWNESS.indexOf(this.narrowest)) this.narrowest = this.#scoping;
      for (const engine of engines) engine.setPolicy(this.policy);
    }
  }
}
