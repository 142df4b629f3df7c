import { diceOf, seedOf } from './dice';
import { IDS, NAMES, TOOLS } from './setup';

/** A message without its call ids, which alone may differ between two runs. */
export const gistOf = ({ role, content, reasoning, tool_calls: calls = [] }) =>
  `${role}|${content ?? ''}|${reasoning ?? ''}|${calls.map((call) => call.function.name + call.function.arguments)}`;

/** A deterministic model: any difference in the history or the settings gives another reply. */
export function replyTo(messages, settings: string) {
  const seed = seedOf(settings + messages.map(gistOf).join());
  const { pick, chance } = diceOf(seed);
  const thinkMs = pick([0, 5, 400, 1500, 1500, 2800, 4000, 12_000]);
  const before = JSON.parse(messages.findLast((message) => message.role === 'tool')?.content ?? '{}');
  if (before.tool && chance(0.08)) return { thinkMs, message: { role: 'assistant', content: `Done: ${seed}` } };

  const usual = TOOLS[before.tool]?.then ?? ['find'];
  const names = chance(0.75)
    ? usual.slice(0, chance(0.2) ? 2 : 1)
    : [pick(NAMES), pick([...usual, ...NAMES])].slice(0, pick([1, 1, 2]));
  const calls = names.map((name, place) => {
    // With no id, a write touches its whole system.
    const id = before.next && chance(0.85) ? before.next : pick([...IDS, undefined]);
    return { id: `call-${seed}-${place}`, type: 'function', function: { name, arguments: JSON.stringify({ id }) } };
  });
  const extras = pick([{ content: `Looking: ${seed}` }, { reasoning: `${seed}` }, ...Array(12).fill({})]);
  return { thinkMs, message: { role: 'assistant', content: null, tool_calls: calls, ...extras } };
}
