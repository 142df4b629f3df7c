import { parsePolicy, resolveSettings } from '@forerun/engine';
import type { EngineEvent, Policy, PolicyInput, SavedModel, ToolDeclaration } from '@forerun/engine';
import { recordingOfEvents, replay } from '@forerun/engine/replay';
import { serveThread } from '../threads';

export type Rules = Pick<Policy, 'transitions' | 'projections'>;

export interface Trial {
  events: EngineEvent[];
  tools: ToolDeclaration[];
  policy: PolicyInput;
  model: string | undefined;
  draft: Rules;
}

async function playUnder({ events, tools, policy: saved, model }: Trial, rules: Partial<Rules>) {
  const policy = parsePolicy({ ...saved, ...rules, stopped: false, runAhead: 0 });
  // A stand-in has another identity than the real tool, so each permission is settled here.
  const settled = tools.map((tool) => {
    const { lapsed, ...settings } = resolveSettings(tool, policy);
    return [tool.name, settings] as const;
  });
  const { figures, events: played } = await replay([recordingOfEvents(events)], {
    tools: tools.map(({ name, description, schema, readOnly }) => ({
      name,
      description,
      inputSchema: schema,
      readOnly,
    })),
    policy: { ...policy, tools: Object.fromEntries(settled) },
    model: model ? (JSON.parse(model) as SavedModel) : undefined,
  });
  const outcomes = new Map(
    played.flatMap((event) =>
      event.type === 'call.ended'
        ? [[event.callId, event.speculationId ? ('commit' as const) : event.miss?.cause] as const]
        : [],
    ),
  );
  const calls = played.flatMap((event) =>
    event.type === 'call.started' ? [{ tool: event.tool, outcome: outcomes.get(event.callId) }] : [],
  );
  return { figures, calls };
}

const api = {
  run: async (trial: Trial) => ({ saved: await playUnder(trial, {}), draft: await playUnder(trial, trial.draft) }),
};

export type TrialThread = typeof api;

serveThread(api);
