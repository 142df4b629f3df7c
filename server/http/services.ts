import { startConnectors } from '../connectors';
import { startDemo } from '../demo';
import { startImports } from '../imports';
import type { Runtime } from '../runtime';
import { startTelemetry } from '../telemetry';

/** The features with a life of their own. `onStarted` gets each, so that it is stopped even if the next one fails. */
export async function startServices(runtime: Runtime, onStarted: (stop: () => unknown) => void) {
  async function start<Service extends { stop(): unknown }>(open: (runtime: Runtime) => Service | Promise<Service>) {
    const service = await open(runtime);
    onStarted(() => service.stop());
    return service;
  }
  return {
    telemetry: await start(startTelemetry),
    connectors: await start(startConnectors),
    imports: await start(startImports),
    demo: await start(startDemo),
  };
}

export type Services = Awaited<ReturnType<typeof startServices>>;
