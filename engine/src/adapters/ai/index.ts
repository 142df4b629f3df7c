import {
  asSchema,
  gateway,
  wrapLanguageModel,
  type LanguageModel,
  type LanguageModelMiddleware,
  type ToolSet,
} from 'ai';
import type { Conversation } from '../shared/conversation';
import { Host } from '../shared/host';
import type { AdapterOptions, ConversationOptions, HostEngine } from '../shared/options';
import { middlewareOf } from './middleware';
import type { Model } from './protocol';
import { routeTool, type ToolSetup } from './tools';

export type { AdapterOptions, ConversationOptions } from '../shared/options';
export { shadowHeaders } from '../shared/shadow';

type Prepare = (given: unknown) => PromiseLike<Partial<Settings> | undefined>;

interface Settings extends ToolSetup {
  model: LanguageModel;
  prepareStep?: Prepare;
  prepareCall?: Prepare;
}

function withMiddleware(given: LanguageModel, middleware: LanguageModelMiddleware): LanguageModel {
  const model =
    typeof given === 'string' ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(given) : given;
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- the types of AI SDK 6 need it
  const wrapped = wrapLanguageModel({ model: model as Model, middleware });
  // AI SDK 6 labels any wrapped model v3 without converting it, and converts only what is labelled v2.
  const mislabelled = model.specificationVersion === 'v2' && String(wrapped.specificationVersion) === 'v3';
  return mislabelled ? ({ ...wrapped, specificationVersion: 'v2' } as unknown as LanguageModel) : wrapped;
}

function route(settings: Settings, current: () => Conversation): Settings {
  const { tools = {}, prepareStep } = settings;
  const middleware = middlewareOf(settings, current);
  const model = withMiddleware(settings.model, middleware);
  const routeStep: Prepare = async (step) => {
    const changed = await prepareStep?.(step);
    if (!changed?.model || changed.model === model) return changed;
    return { ...changed, model: withMiddleware(changed.model, middleware) };
  };
  const routed = Object.entries(tools).map(([name, tool]) => [name, routeTool(settings, name, tool, current)] as const);
  return { ...settings, model, tools: Object.fromEntries(routed), ...(prepareStep && { prepareStep: routeStep }) };
}

/** Forerun for the Vercel AI SDK, 6 and 7. Make one for the process. */
export function createForerun(engine: HostEngine, options: AdapterOptions = {}) {
  const host = new Host(engine, options);
  return {
    /**
     * Gives back `generateText`, `streamText` or `ToolLoopAgent`, working through `session`. Wrapping the function
     * keeps its types, and lets no approval rule or context go unseen.
     */
    wrap<Entry extends ((settings: never) => unknown) | (new (settings: never) => object)>(
      entry: Entry,
      session?: ConversationOptions,
    ): Entry {
      const routed = (settings: Settings) => route(settings, host.follow(session));
      return new Proxy(entry, {
        apply: (target, _, [settings]: [Settings]): unknown => Reflect.apply(target, undefined, [routed(settings)]),
        // An agent is routed at each of its calls, which may come at once and from different users.
        construct(target, [settings]: [Settings]) {
          const prepareCall: Prepare = async (call) =>
            routed(((await settings.prepareCall?.(call)) ?? call) as Settings);
          return Reflect.construct(target, [{ ...settings, prepareCall }]) as object;
        },
      });
    },

    /** Tells the engine of these tools before any request has, so that it can learn from recordings of them. */
    async declare(tools: ToolSet): Promise<void> {
      for (const [name, { description, inputSchema }] of Object.entries(tools)) {
        const schema = (await asSchema(inputSchema).jsonSchema) as Record<string, unknown>;
        host.declare([{ name, schema, description: typeof description === 'string' ? description : undefined }]);
      }
    },
  };
}
