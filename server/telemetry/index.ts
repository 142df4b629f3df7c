import { log } from '../log';
import type { Runtime } from '../runtime';
import { createMetrics, type Metrics } from './metrics';

const LOG_EVERY_MS = 60_000;
/** An engine that dies never ends its sessions, so the oldest are forgotten past this many. */
const MAX_CONTROL_SESSIONS = 100_000;

/** Folds this process's events into metrics, and logs the rates of each busy project once a minute. */
export function startTelemetry(runtime: Pick<Runtime, 'subscribe' | 'project'>) {
  const projects = new Map<string, Metrics>();
  const busy = new Set<string>();
  const control = new Set<string>();

  function metricsOf(projectId: string) {
    return projects.getOrInsertComputed(projectId, () => createMetrics(projectId, runtime.project(projectId).engine));
  }

  const unsubscribe = runtime.subscribe((project, event) => {
    if (event.sessionId === undefined) {
      // Nested, since a breaker has a `level` and so has a log line.
      if (event.type === 'fault') return log.warn({ project, event }, 'The engine met a fault.');
      return log[event.state === 'open' ? 'warn' : 'debug']({ project, event }, 'A breaker changed.');
    }
    if (event.type === 'session.started' && event.control) control.add(event.sessionKey);
    if (control.size > MAX_CONTROL_SESSIONS) control.delete(control.values().next().value!);
    // As on the dashboards, a control session would only dilute coverage.
    if (!control.has(event.sessionKey)) metricsOf(project).add(event);
    if (event.type === 'session.ended') control.delete(event.sessionKey);
    busy.add(project);
  });

  function logRates() {
    for (const project of busy) {
      const { hitRate, wasteRate, coverage, launches, commits, discards, open, timeSavedMs } =
        metricsOf(project).figures();
      const rates = {
        speculative_hit_rate: hitRate,
        speculative_waste_rate: wasteRate,
        speculative_coverage: coverage,
      };
      log.info(
        { project, ...rates, launches, commits, discards, open, saved_ms: Math.round(timeSavedMs) },
        'Speculation so far.',
      );
    }
    busy.clear();
  }
  const timer = setInterval(logRates, LOG_EVERY_MS).unref();

  return {
    metricsOf,
    stop() {
      unsubscribe();
      clearInterval(timer);
      logRates();
    },
  };
}
