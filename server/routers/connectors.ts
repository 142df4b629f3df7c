import { z } from 'zod';
import { connectorNameSchema, consoleDefinitionSchema, type ConsoleDefinition } from '../connectors/definition';
import { connectorNamed, relist, removeConnector, saveConnector } from '../connectors/manage';
import { readOpenApi } from '../connectors/openapi/document';
import { summaryOf } from '../connectors/summary';
import { tryTool } from '../connectors/try-tool';
import { ServerError } from '../errors';
import { gatewayOf } from '../gateway';
import { operatorProcedure, router, viewerProcedure } from './trpc';

const inProject = z.object({ projectId: z.string() });
const named = inProject.extend({ name: connectorNameSchema });

export const connectorsRouter = router({
  list: viewerProcedure.input(inProject).query(({ ctx, input: { projectId } }) => ({
    connectors: ctx.services.connectors.of(projectId).map((running) => summaryOf(running, ctx.runtime)),
    secrets: ctx.services.connectors.secrets.list(),
    sessionless: gatewayOf(ctx).conversations.sessionless(projectId),
  })),

  definition: operatorProcedure.input(named).query(({ ctx, input }) => {
    const { definition, version } = connectorNamed(ctx, input.projectId, input.name).options;
    if (version === undefined) throw new ServerError('BAD_REQUEST', 'This connector comes from the config file.');
    return { definition: definition as ConsoleDefinition, version };
  }),

  save: operatorProcedure
    .input(inProject.extend({ definition: consoleDefinitionSchema, version: z.number().optional() }))
    .mutation(({ ctx, input }) => saveConnector(ctx, input)),

  remove: operatorProcedure
    .input(named.extend({ version: z.number() }))
    .mutation(({ ctx, input }) => removeConnector(ctx, input)),

  relist: operatorProcedure
    .input(named)
    .mutation(({ ctx, input }) => relist(connectorNamed(ctx, input.projectId, input.name))),

  readOpenApi: operatorProcedure
    .input(inProject.extend({ document: z.string() }))
    .mutation(({ input }) => readOpenApi(input.document)),

  tryTool: operatorProcedure
    .input(inProject.extend({ tool: z.string().max(256), args: z.record(z.string(), z.unknown()) }))
    .mutation(({ ctx, input, signal }) => tryTool(ctx, input, signal)),
});
