import type { ToolDeclaration } from '../api';
import { ForerunError } from '../errors';
import { digestOf } from '../fingerprint';
import { isRecord, type JsonArgs } from '../json';
import type { Policy } from '../policy';
import type { ToolShape } from '../predict';
import type { Tool } from '../tool';
import { declarationOf } from './declaration';
import { validatorOf, type Validator } from './input-schema';
import { resolveSettings, toolPolicyOf, type ResolvedSettings } from './settings';

export interface RegisteredTool {
  readonly name: string;
  readonly tool: Tool;
  readonly declaration: ToolDeclaration;
  readonly settings: ResolvedSettings;
  readonly accepts: Validator;
}

/** The tools, each with the settings that the policy gives it now. */
export class Registry {
  #tools = new Map<string, RegisteredTool>();
  /** A permission with no `grantedFor` belongs to the first tool of that name. */
  readonly #firstIdentity = new Map<string, string>();

  readonly #argumentOrder = new Map<string, string[]>();

  #naming: string | undefined;

  constructor(private policy: Policy) {}

  get(name: string): RegisteredTool | undefined {
    return this.#tools.get(name);
  }

  all(): RegisteredTool[] {
    return [...this.#tools.values()];
  }

  shapes(): ToolShape[] {
    return this.all().map(({ name, declaration: { description, schema }, settings: { readOnly } }) => ({
      name,
      description,
      schema,
      readOnly,
    }));
  }

  /** A digest of every tool's system and scope templates. */
  get naming(): string | undefined {
    return (this.#naming ??= digestOf(
      Object.fromEntries(
        this.all()
          .filter(({ settings }) => settings.system !== undefined || settings.scopes.length)
          .map(({ name, settings }) => [name, [settings.system ?? null, settings.scopes]]),
      ),
    ));
  }

  noteArgumentOrder(name: string, args: unknown): void {
    if (this.#tools.has(name) && isRecord(args)) this.#argumentOrder.set(name, Object.keys(args));
  }

  /** The arguments in the order in which the model last wrote them, or else in the schema's. */
  inModelsOrder(name: string, args: JsonArgs): JsonArgs {
    const properties = this.get(name)?.declaration.schema?.properties;
    const orders = [this.#argumentOrder.get(name) ?? [], isRecord(properties) ? Object.keys(properties) : []];
    const order = orders.find((keys) => Object.keys(args).every((key) => keys.includes(key))) ?? [];
    return Object.fromEntries(Object.entries(args).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
  }

  setPolicy(policy: Policy): void {
    this.policy = policy;
    this.#naming = undefined;
    this.#firstIdentity.clear();
    for (const entry of this.all())
      this.#tools.set(entry.name, { ...entry, settings: this.#resolve(entry.declaration) });
  }

  /** All or nothing: one bad tool leaves the others as they were. */
  register(tools: Tool[], keep: 'others' | 'none'): void {
    const given = new Map<string, RegisteredTool>();
    for (const tool of tools) {
      const declaration = declarationOf(tool);
      const { name } = declaration;
      if (given.has(name)) throw new ForerunError('invalid-tool', `Two tools are named "${name}"`);
      const before = this.get(name);
      const accepts =
        before && before.tool.inputSchema === tool.inputSchema ? before.accepts : validatorOf(tool.inputSchema);
      given.set(name, { name, tool, declaration, accepts, settings: this.#resolve(declaration) });
    }
    this.#naming = undefined;
    this.#tools = keep === 'others' ? new Map([...this.#tools, ...given]) : given;
  }

  #resolve(declaration: ToolDeclaration): ResolvedSettings {
    const { name, identity } = declaration;
    const own = toolPolicyOf(this.policy, name);
    if (own && !this.#firstIdentity.has(name)) this.#firstIdentity.set(name, identity);
    return resolveSettings(declaration, this.policy, {
      ...own,
      grantedFor: own?.grantedFor ?? this.#firstIdentity.get(name),
    });
  }
}
