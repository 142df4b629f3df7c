import {
  asSchema,
  gateway,
  wrapLanguageModel,
  type LanguageModel,
  type LanguageModelMiddleware,
  type ToolSet,
} from 'ai';
import { Host } from '../shared/host';
import type { AdapterOptions, ConversationOptions, HostEngine } from '../shared/options';
import { middlewareOf } from './middleware';
import type { Model } from './protocol';
import { routeTool, type ToolSetup } from './tools';

export type { AdapterOptions, ConversationOptions } from '../shared/options';
export { shadowHeaders } from '../shared/shadow';

type StepSettings = Partial<ToolSetup & { model: LanguageModel }> | undefined;
type PrepareStep = (step: unknown) => StepSettings | PromiseLike<StepSettings>;

function withMiddleware(given: LanguageModel, middleware: LanguageModelMiddleware): LanguageModel {
  const model =
    typeof given === 'string' ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(given) : given;
  const wrapped = wrapLanguageModel({ model: model as Model, middleware });
  // AI SDK 6 labels any wrapped model v3 without converting it, and converts only what is labelled v2.
  const mislabelled = model.specificationVersion === 'v2' && String(wrapped.specificationVersion) === 'v3';
  return mislabelled ? ({ ...wrapped, specificationVersion: 'v2' } as unknown as LanguageModel) : wrapped;
}

/** Forerun for the Vercel AI SDK, 6 and 7. Make one for the process, and `wrap` each request. */
export function createForerun(engine: HostEngine, options: AdapterOptions = {}) {
  const host = new Host(engine, options);
  return {
    /** Takes all the settings of `generateText`, `streamText` or `ToolLoopAgent`, and gives them back routed. */
    wrap<Settings extends { model: LanguageModel }>(settings: Settings, session?: ConversationOptions): Settings {
      const current = host.follow(session);
      const { tools = {}, prepareStep } = settings as ToolSetup & { prepareStep?: PrepareStep };
      const setup = settings as ToolSetup;
      const middleware = middlewareOf(setup, current);
      const model = withMiddleware(settings.model, middleware);
      const routeStep: PrepareStep = async (step) => {
        const changed = await prepareStep?.(step);
        if (!changed?.model || changed.model === model) return changed;
        return { ...changed, model: withMiddleware(changed.model, middleware) };
      };
      const routed = Object.entries(tools).map(
        ([name, tool]) => [name, routeTool(setup, name, tool, current)] as const,
      );
      return { ...settings, model, tools: Object.fromEntries(routed), ...(prepareStep && { prepareStep: routeStep }) };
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
