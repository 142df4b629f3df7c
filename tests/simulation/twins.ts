import { runAgent } from './agent';
import { diceOf, seedOf } from './dice';
import { IDS, NAMES, RULES, TOOLS } from './setup';

/** One seed's conversation with tools that never fail, at a given depth of run-ahead. */
async function converse({ createEngine, VirtualClock }, seed: number, runAhead: number) {
  const clock = new VirtualClock();
  let version = 0;
  const tools = NAMES.map((name) => ({
    name,
    readOnly: !TOOLS[name].writes,
    allowSpeculative: true,
    async handler({ id }, { signal }) {
      const { pick } = diceOf(seedOf(`${seed} ${name} ${id} ${version}`));
      const result = { tool: name, next: pick(IDS), version };
      await clock.sleep(pick([100, 900]), signal);
      if (TOOLS[name].writes) version++;
      return result;
    },
  }));
  const session = createEngine({
    tools,
    clock,
    policy: { ...RULES, learnOnline: false, threshold: 0.5, runAhead },
  }).session();
  const transcript = runAgent({
    ...{ session, clock, dice: diceOf(seed), turns: 6, habits: { ordersWrites: true } },
    call: (name, args) => session.call(name, args),
    askModel: ({ thinkMs, message }, { signal }) => clock.sleep(thinkMs, signal).then(() => message),
    onUser() {},
    check() {},
  });
  return { transcript: await clock.run(transcript), tookMs: clock.now() };
}

export async function twins(engine, seed: number) {
  return { off: await converse(engine, seed, 0), on: await converse(engine, seed, 4) };
}
