import { resolveSettings } from '@forerun/engine';
import { filterOf, statsInput } from './stats-input';
import { router, viewerProcedure } from './trpc';

export const adviceRouter = router({
  /** Best first. Advice to switch a tool on or off goes once that is done. */
  list: viewerProcedure.input(statsInput).query(async ({ ctx, input }) => {
    const { store } = ctx.runtime;
    const { policy } = ctx.runtime.project(input.projectId).engine;
    const [{ items, ...range }, tools] = await Promise.all([
      store.stats.advice(input.projectId, filterOf(input)),
      store.tools.list(input.projectId),
    ]);
    const declarations = new Map(tools.map((tool) => [tool.name, tool]));

    const open = items.filter(({ kind, tool }) => {
      const declaration = declarations.get(tool);
      if (!declaration) return false;
      const { readOnly, allowSpeculative } = resolveSettings(declaration, policy);
      const speculates = readOnly && allowSpeculative;
      return kind === 'allow' ? !speculates && declaration.readOnly !== false : speculates || kind === 'answers-move';
    });
    return { ...range, items: open };
  }),
});
