import { AIMessage, createMiddleware, type BaseMessage, type Runtime } from 'langchain';
import type { Conversation } from '../shared/conversation';
import { identityOf } from '../shared/keys';
import { followerOf } from './chunks';
import { dialectOf, utterancesOf } from './dialect';
import { routeModel, type Think } from './model';
import { earlyRunnerOf, isTool, schemaOf, type Tool } from './tools';

export interface Setup {
  agentName: string;
  /** The tools that may run early, each under its routed twin. */
  originals: Map<unknown, Tool>;
  open(runtime: Runtime, messages: BaseMessage[]): Conversation;
}

/** A model named by a string, or made by `initChatModel`, picks its client when it is called. */
interface Configurable {
  _getModelInstance(config: { configurable: Runtime['configurable'] }): Promise<object>;
}

/** Goes last, so that it sees each request as the provider will. */
export const middlewareOf = (setup: Setup) =>
  createMiddleware({
    name: 'Forerun',
    async wrapModelCall(request, handler) {
      const { runtime, state } = request;
      const conversation = setup.open(runtime, state.messages);
      const own = (request.tools as unknown[]).filter(isTool);
      const tools = own.map((tool) => {
        const original = setup.originals.get(tool);
        const { name, description } = tool;
        return { name, description, schema: schemaOf(tool), runEarly: original && earlyRunnerOf(original, runtime) };
      });
      const reply = conversation.beginTurn(tools, utterancesOf(state.messages));
      const dialect = dialectOf(new Map(own.map((tool) => [tool.name, tool])), setup.agentName);
      const follow = followerOf(reply);
      const think: Think = async function* (asked) {
        const runAhead = asked.runAhead && own.length === request.tools.length;
        for await (const chunk of conversation.session.thinkStream({ ...asked, dialect, runAhead })) {
          follow(chunk);
          yield chunk;
        }
      };

      const picked = await (request.model as Partial<Configurable>)._getModelInstance?.({
        configurable: runtime.configurable,
      });
      const model = routeModel(picked ?? request.model, think, [picked ? null : identityOf(request.model), tools]);
      const response = await handler({ ...request, model: model as typeof request.model });
      const calls = AIMessage.isInstance(response) ? (response.tool_calls ?? []) : undefined;
      for (const { id = '', name, args } of calls ?? []) reply.callEnded(id, name, args);
      // Anything but a message is the structured answer that ends the run.
      if (!calls?.length) conversation.answered();
      return response;
    },
  });
