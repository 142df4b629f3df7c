import { gistOf, replyTo } from './model';
import { TOOLS } from './setup';

/** A host's loop: it hears the user, asks the model, and makes the calls. Returns the transcript. */
export async function runAgent({ session, clock, dice, turns, call, onUser, askModel, check, habits }) {
  const messages = [];
  let settings = 'warm';
  for (let turn = 0; turn < turns; turn++) {
    if (messages.at(-1)?.role !== 'tool' || dice.chance(0.08)) {
      await clock.sleep(dice.pick([0, 700]));
      messages.push({ role: 'user', content: `Request ${turn}` });
      onUser();
      session.observe(messages.at(-1));
    }
    // Hosts change their settings and rewrite their history, and then an early reply must not be used.
    if (dice.chance(0.06)) settings = `cool ${turn}`;
    if (dice.chance(0.06)) messages[0] = { role: 'user', content: `Summary ${turn}` };

    const expected = replyTo(messages, settings);
    const settingsKey = settings;
    const reply = await session.think(
      [...messages],
      (history, context) => askModel(replyTo(history, settingsKey), context),
      { settingsKey },
    );
    check(gistOf(reply) === gistOf(expected.message), 'Lossless: the reply was made for another request');
    const calls = (reply.tool_calls ?? []).map(({ id, function: { name, arguments: text } }) => ({
      id,
      name,
      args: JSON.parse(text),
    }));
    if (habits.streams) {
      for (const { name, args } of calls) session.observe({ role: 'assistant', call: { name, args } });
      await clock.sleep(dice.pick([0, 500]));
    }
    messages.push(reply);
    const inTurn = calls.some(({ name }) => TOOLS[name].writes) && habits.ordersWrites;
    const results = [];
    for (const { name, args } of calls) results.push(inTurn ? await call(name, args) : call(name, args));
    for (const [place, result] of (await Promise.all(results)).entries()) {
      messages.push({ role: 'tool', tool_call_id: calls[place].id, content: JSON.stringify(result) });
    }
  }
  return messages.map(gistOf);
}
