import { parsePolicy, resolveSettings, type BreakerState, type ToolHealth } from '@forerun/engine';
import { z } from 'zod';
import { LINK_SOURCE } from '../link/routes';
import type { Flag } from '../store/policy/permissions';
import { operatorProcedure, router, viewerProcedure } from './trpc';

const ofProject = z.object({ projectId: z.string() });
const ofTool = ofProject.extend({ tool: z.string().min(1).max(256) });

const WORST_LAST: BreakerState[] = ['closed', 'cautious', 'probing', 'open'];

const worstByTool = (reports: ToolHealth[]) =>
  new Map(
    reports
      .toSorted((a, b) => WORST_LAST.indexOf(a.state) - WORST_LAST.indexOf(b.state))
      .map((report) => [report.tool, report]),
  );

const deciding = (flag: Flag) =>
  operatorProcedure
    .input(ofTool.extend({ identity: z.string(), value: z.boolean(), baseVersion: z.int32().optional() }))
    .mutation(async ({ ctx: { runtime, actor }, input: { projectId, ...decision } }) => {
      const { version } = await runtime.store.policy.decide(projectId, { ...decision, flag, actor });
      await runtime.policyChanged(projectId);
      return { version };
    });

export const toolsRouter = router({
  list: viewerProcedure.input(ofProject).query(async ({ ctx: { runtime }, input: { projectId } }) => {
    const here = runtime.project(projectId).engine.health();
    const [{ version, policy: document }, tools, engines] = await Promise.all([
      runtime.project(projectId).policy.read(),
      runtime.store.tools.list(projectId),
      runtime.store.tools.engines(projectId),
    ]);
    const policy = parsePolicy(document);
    const health = worstByTool([...here, ...engines.flatMap((engine) => (engine.connected ? engine.health : []))]);
    return {
      version,
      stopped: policy.stopped,
      engines: engines.map(({ health, ...engine }) => engine),
      tools: tools.map(({ schema, ...tool }) => ({
        /** As its source declares it. */
        declared: tool,
        /** What operators have set. */
        overrides: { ...policy.tools[tool.name] },
        effective: resolveSettings(tool, policy, {
          ...(tool.allowedByPolicy && { allowSpeculative: true }),
          ...policy.tools[tool.name],
        }),
        /** What would hold without the overrides. */
        inherited: resolveSettings(tool, policy, {}),
        health: health.get(tool.name),
      })),
    };
  }),

  schema: viewerProcedure.input(ofTool).query(async ({ ctx, input }) => {
    const tools = await ctx.runtime.store.tools.list(input.projectId);
    return tools.find((tool) => tool.name === input.tool)?.schema ?? null;
  }),

  declareReadOnly: deciding('readOnly'),
  allowSpeculative: deciding('allowSpeculative'),

  resetBreaker: operatorProcedure.input(ofTool).mutation(async ({ ctx: { runtime }, input: { projectId, tool } }) => {
    await runtime.store.tools.resetBreaker(projectId, tool);
    runtime.project(projectId).engine.resetBreaker(tool);
    await runtime.broadcast('breaker', projectId, tool);
  }),

  /** For a linked tool that no agent has any more. */
  forget: operatorProcedure
    .input(ofTool)
    .mutation(({ ctx, input }) => ctx.runtime.store.tools.forget(input.projectId, LINK_SOURCE, input.tool)),
});
