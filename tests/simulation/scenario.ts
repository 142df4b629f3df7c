import { AsyncLocalStorage } from 'node:async_hooks';
import { runAgent } from './agent';
import { checkBooks } from './books';
import { diceOf } from './dice';
import { Judge } from './judge';
import { sharedLedger } from './ledger';
import { Operator } from './operator';
import { setupOf, TOOLS } from './setup';
import { World } from './world';

/** Plays one seed against the engine. Returns the promises that it broke, and its events. */
export async function simulate({ createEngine, VirtualClock, overlaps }, seed: number) {
  const dice = diceOf(seed);
  const setup = setupOf(dice);
  const clock = new VirtualClock();
  // Tracking async context slows every promise, so only some seeds keep their credentials there.
  const ambient = seed % 8 === 0 ? new AsyncLocalStorage() : undefined;
  const operator = new Operator(dice, setup);
  const judge = new Judge(clock, setup, operator, ambient);
  const world = new World(clock, dice, setup, judge);
  const ledgerOf = sharedLedger(clock, dice, overlaps, (takesMs) => judge.ledgerAsked(takesMs));
  const events = [];
  const timers = new Set();
  let earlyTurns = 0;

  const engineClock = {
    now: () => clock.now(),
    defer: (run) => clock.defer(run),
    clearTimeout: (timer) => timers.delete(timer) && clock.clearTimeout(timer),
    setTimeout(run, ms) {
      // The ledger's deadline stays sharp: a late one is a longer wait, not another rule.
      const timer = clock.setTimeout(() => timers.delete(timer) && run(), ms + (ms > 50 ? setup.lateMs : 0));
      timers.add(timer);
      return timer;
    },
  };
  const engines = Array.from({ length: setup.instances }, (_, instance) => {
    const ledger = setup.instances > 1 ? ledgerOf(instance) : undefined;
    const { policy } = operator;
    const engine = createEngine({ tools: world.tools({}), policy, clock: engineClock, random: dice.random, ledger });
    if (setup.faultShare) engine.subscribe(brokenListener(dice.chance(0.5)));
    engine.subscribe((event) => events.push(event));
    return engine;
  });

  async function call(agent, session, tool: string, args) {
    // The worst moments to change anything are just before a write, and in the middle of one.
    if (setup.meddling && TOOLS[tool].writes) {
      operator.meddle(engines, world, judge);
      clock.setTimeout(() => operator.meddle(engines, world, judge), 100);
    }
    const abort = new AbortController();
    const made = judge.callStarted(agent, tool, args, world.versionOf(TOOLS[tool].system, args.id));

    if (dice.chance(setup.faultShare / 2)) {
      made.signal = abort.signal;
      clock.setTimeout(() => !made.ended && ((made.abortedAt = clock.now()), abort.abort()), dice.pick([150, 650]));
    }
    const outcome = await session.call(tool, args, { signal: made.signal, extra: made }).then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    judge.callEnded(made, outcome);
    return outcome.value ?? { failed: true };
  }

  async function askModel({ thinkMs, message }, { signal, speculative }) {
    if (speculative) earlyTurns++;
    const fails = speculative && dice.chance(setup.faultShare);
    // A host that answers without yielding gets in ahead of the engine's deferred work.
    if (thinkMs) await clock.sleep(thinkMs, signal);
    if (fails) throw Object.assign(new Error('the provider is busy'), { status: dice.pick([429, 500]) });
    return message;
  }

  async function converse(agent) {
    await clock.sleep(dice.pick([0, 0, 900]));
    // Two principals choose the same id.
    const session = engines[agent.instance].session({
      id: `chat-${agent.index >> 1}`,
      principal: agent.principal,
      context: agent,
    });
    await runAgent({
      ...{ session, clock, dice, askModel, turns: setup.turns },
      habits: { streams: dice.chance(0.25), ordersWrites: dice.chance(0.5) },
      call: (tool, args) => call(agent, session, tool, args),
      onUser: () => judge.userSpoke(agent),
      check: (holds, promise) => judge.check(holds, promise),
    });
    if (dice.chance(0.8)) await session.end();
    return session;
  }

  async function meddle() {
    for (let round = 0; setup.meddling && round < 2; round++) {
      await clock.sleep(dice.pick([300, 1700, 4100]));
      operator.meddle(engines, world, judge);
    }
  }

  const agents = Array.from({ length: setup.sessions }, (_, index) => ({
    index,
    principal: `person-${index % 2}`,
    instance: index % setup.instances,
    spokeAt: 0,
  }));
  try {
    const [, ...sessions] = await clock.run(
      Promise.all([meddle(), ...agents.map((agent) => ambient?.run(agent, converse, agent) ?? converse(agent))]),
      200,
    );
    await clock.advance(31 * 60_000);
    judge.check(
      sessions.every((session) => session.ended),
      'Bounded: an abandoned session never ended',
    );
    judge.check(!timers.size, 'Bounded: a timer outlived every session');
    checkBooks(judge, setup, events, earlyTurns);
  } catch (error) {
    judge.check(false, `Fails open: ${error.stack}`);
  }
  ambient?.disable();
  return { broken: judge.broken, events };
}

const brokenListener = (rejects: boolean) => () => {
  if (rejects) return Promise.reject('the store is away');
  throw 'the listener is broken';
};
