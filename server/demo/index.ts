import { setMaxListeners } from 'node:events';
import { episodeOf, type Tool } from '@forerun/engine';
import { DEMO_PROJECT } from '../access/roles';
import { log } from '../log';
import type { Runtime } from '../runtime';
import { createAgent } from './agent/agent';
import { rehearsals } from './agent/rehearsal';
import { SIMULATED } from './agent/simulated-model';
import { createBatch } from './batch';
import { DEMO_POLICY } from './policy';
import { createRaces } from './races';
import { endpointOf } from './settings';
import { openRecords } from './systems/records';
import { startServices } from './systems/services';

/** The sample services, and the agent that works on them with the demo project's engine. */
export async function startDemo(runtime: Runtime) {
  const endpoint = endpointOf(runtime.settings.env);
  const project = runtime.project(DEMO_PROJECT);
  const { engine } = project;
  await runtime.store.policy.seed(DEMO_PROJECT, DEMO_POLICY);
  await runtime.policyChanged(DEMO_PROJECT);

  const records = openRecords();
  const services = await startServices(records);
  // The project registers tools by their source, so the adapter's declarations go through it.
  const tools: Tool[] = [];
  const agent = await createAgent(
    {
      session: (options) => engine.session(options),
      announceWrite: (write) => engine.announceWrite(write),
      addTools: (added) => void tools.push(...added),
    },
    services,
  );
  await project.setTools(DEMO_PROJECT, tools);

  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const races = createRaces(engine, agent, endpoint, stopping.signal);
  const batch = createBatch(agent, stopping.signal);
  const trained = engine.describeModel().episodes
    ? Promise.resolve()
    : project
        .trainOn(rehearsals(records).map((recording) => episodeOf(recording)))
        .catch((error) => stopping.signal.aborted || log.error(error, "The demo's model could not be seeded."));

  return {
    model: { simulated: !endpoint, name: endpoint?.name ?? SIMULATED },
    /** The first start trains the model, in another thread. A race waits for that, and the console does not. */
    trained,
    services,
    races,
    batch,
    async stop() {
      stopping.abort();
      await Promise.all([races.settled(), batch.settled()]);
      await services.stop();
      records.close();
    },
  };
}
