import { createEngine, figuresOf, tallyOf, VirtualClock } from '@forerun/engine';

const LATENCY_MS = 1000;

/** A parcel desk: a ticket names a parcel, a parcel names a depot, and a depot can be closed. */
const ANSWERS = {
  ticket: ({ id }) => ({ parcel: `P-${id}`, sender: `S-${id}` }),
  parcel: ({ id }) => ({ depot: `D-${id}` }),
  sender: ({ id }) => ({ name: id }),
  depot: ({ id }) => ({ depot: id, open: true }),
  reroute: () => 'done',
};

export const rule = (from: string, to: string, probability: number) => ({
  transitions: [{ from, to, probability }],
  projections: [{ tool: to, argument: 'id', from, path: `$.${to}` }],
});

export const rules = (...each) => ({
  transitions: each.flatMap((one) => one.transitions),
  projections: each.flatMap((one) => one.projections),
});

const CHAIN = rules(rule('ticket', 'parcel', 0.97), rule('parcel', 'depot', 0.97));

/** An engine on a virtual clock, with every handler run and event kept. */
export function harness({ policy = {}, tools = {}, ...options }: any = {}) {
  const clock = new VirtualClock();
  const [runs, events] = [[], []];
  const definitions = Object.entries(ANSWERS).map(([name, answer]) => {
    const usual = async (args, { signal }) => (await clock.sleep(LATENCY_MS, signal), answer(args));
    const { handler = usual, ...rest } = tools[name] ?? {};
    return {
      name,
      inputSchema: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
      readOnly: name !== 'reroute',
      allowSpeculative: true,
      ...rest,
      handler(args, context) {
        runs.push({ tool: name, args, at: clock.now(), ...context });
        return handler(args, context, usual);
      },
    };
  });
  const base = { learnOnline: false, ...CHAIN, ...policy };
  const engine = createEngine({ clock, tools: definitions, policy: base, ...options });
  engine.subscribe((event) => events.push(event));
  const session = engine.session({ id: 'main', principal: 'first' });
  const ofType = (type: string) => events.filter((event) => event.type === type);
  return {
    ...{ clock, engine, session, runs, events, ofType, definitions },
    call: (tool: string, id: unknown, on = session) => clock.run(on.call(tool, { id })),
    wait: (ms: number) => clock.advance(ms),
    change: (more: object) => engine.setPolicy({ ...base, ...more }),
    guesses: () => runs.filter((run) => run.speculative),
    discards: () => ofType('speculation.discarded').map((event) => event.reason),
    skips: () => ofType('speculation.skipped').map((event) => event.reason),
    lastMiss: () => ofType('call.ended').at(-1).miss,
    figures: () => figuresOf(tallyOf(events)),
  };
}
