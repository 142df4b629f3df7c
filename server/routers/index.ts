import { accessRouter } from './access';
import { adviceRouter } from './advice';
import { connectorsRouter } from './connectors';
import { demoRouter } from './demo';
import { importsRouter } from './imports';
import { modelRouter } from './model';
import { policyRouter } from './policy';
import { sessionsRouter } from './sessions';
import { statsRouter } from './stats';
import { toolsRouter } from './tools';
import { router } from './trpc';

export const appRouter = router({
  access: accessRouter,
  advice: adviceRouter,
  connectors: connectorsRouter,
  demo: demoRouter,
  imports: importsRouter,
  model: modelRouter,
  policy: policyRouter,
  sessions: sessionsRouter,
  stats: statsRouter,
  tools: toolsRouter,
});

export type AppRouter = typeof appRouter;
