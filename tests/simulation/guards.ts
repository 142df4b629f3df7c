import { join } from 'node:path';

export const SOURCE = join(import.meta.dirname, '../../engine/src');

/** Whitespace in `from` matches any. */
export function remove(source: string, from: string, to: string): string {
  const pattern = new RegExp(from.split(' ').map(RegExp.escape).join('\\s+'));
  if (!pattern.test(source)) throw new Error(`The source no longer holds: ${from}`);
  return source.replace(pattern, () => to);
}

/** Each guard of a promise, as the source that removing it replaces. */
export const GUARDS: { guard: string; edits: [file: string, from: string, to: string][] }[] = Object.entries({
  'code that says "not read-only" is final': [['tools/settings.ts', 'declared.readOnly !== false &&', '']],
  'a paid tool starts off': [['tools/settings.ts', '&& costPerCall === 0', '']],
  'a permission lapses when the tool changes': [['tools/settings.ts', 'changed && flag ?', 'false ?']],
  'only an allowed tool launches': [['session/launcher.ts', 'permissionRefusal(core, tool) ??', '']],
  'permission is checked again for a commit': [
    ['session/tool-speculation.ts', 'return refusal && {', 'return undefined && {'],
  ],
  'the stop switch': [['schedule/gate.ts', 'if (policy.stopped)', 'if (false)']],
  "a user's message outdates": [['session/planner.ts', "this.discardAll({ reason: 'outdated-by-user' });", '']],
  'a write outdates when it starts': [
    ['schedule/writes.ts', 'this.#open.set(write, onEnd); this.#outdate(write);', 'this.#open.set(write, onEnd);'],
  ],
  'nothing launches during a write': [['schedule/writes.ts', 'if (open) return', 'if (false) return']],
  'an announced write outdates': [['engine.ts', 'writes.during({ tool: source }', '(() => {})({ tool: source }']],
  'nothing launches within the replica lag': [['schedule/writes.ts', 'if (!replicaLagMs) return', 'return']],
  'an unfilled template means the wider scope': [
    ['scope.ts', 'values.map((value) => String(value).trim()) : undefined', "values.map(String) : ['']"],
  ],
  'scopes named under other templates count as overlapping': [['scope.ts', 'differ(a.naming, b.naming)', 'false']],
  'age is checked at commit, not only by a timer': [['session/tool-speculation.ts', 'else this.expireIfOld();', '']],
  'a result is served once': [
    ['session/launcher.ts', 'this.open.delete(key); return speculation;', 'return speculation;'],
    [
      'session/tool-speculation.ts',
      'this.claim(signal);',
      "if (this.phase === 'committed') return this.outcome; this.claim(signal);",
    ],
  ],
  'a commit asks the ledger': [['session/tool-speculation.ts', 'if (writes.ledger)', 'if (false)']],
  'a silent ledger means a miss': [
    ['schedule/writes.ts', "this.#briefly(answer, 'unknown')", 'this.#briefly(answer, undefined)'],
  ],
  'a write is in the ledger before it runs': [['schedule/writes.ts', 'if (entered) await', 'if (false) await']],
  'the ledger is waited for only briefly': [['schedule/writes.ts', 'Promise.race([answer, late.promise])', 'answer']],
  'sessions are keyed by principal': [['engine.ts', ', given.principal]', ']']],
  "a guess runs in its own session's async context": [['session/speculation.ts', 'session.asCaller(run)', 'run()']],
  'a match needs the same arguments': [['fingerprint.ts', 'digestOf([tool, args])', 'digestOf([tool])']],
  'a failed speculation is not served': [
    ['session/run-tool.ts', "isFailure(tool, value) ? 'failure' : 'well'", "'well'"],
  ],
  'a failed join falls back to the real call': [
    ['session/tool-speculation.ts', 'if (!signal?.aborted) return undefined;', ''],
  ],
  'guesses pass the schema': [['session/launcher.ts', 'if (!valid)', 'if (false)']],
  'a joined call is no longer discarded': [
    ['session/speculation.ts', "this.phase = 'claimed';", ''],
    ['session/speculation.ts', 'release }; this.session.core.clock.clearTimeout(this.#timer);', 'release };'],
  ],
  "a joined call takes its caller's abort": [
    ['session/speculation.ts', "signal?.addEventListener('abort', forward, { once: true });", ''],
  ],
  'the threshold': [['session/launcher.ts', 'thresholdRefusal(tool, probability) ??', '']],
  'a second guess needs a margin': [['schedule/gate.ts', 'inFlight === 0 ||', 'true ||']],
  'never a third guess': [['schedule/gate.ts', 'inFlight >= MAX_IN_FLIGHT', 'false']],
  'a tool that ignores abort keeps its slot': [
    ['session/tool-speculation.ts', "this.phase === 'discarded' && !this.#joined", 'false'],
  ],
  "the upstream's limit": [['schedule/upstream.ts', 'this.#guesses.size >= guess.most', 'false']],
  'the timeout': [['session/speculation.ts', '!this.result && this.timeoutMs <= this.maxAgeMs', 'false']],
  'Retry-After': [['schedule/breaker.ts', 'if (verdict.retryAfterMs)', 'if (false)']],
  'the budget': [['schedule/gate.ts', 'if (spent)', 'if (false)']],
  'idle sessions end': [['session/session.ts', "this.close('idle');", 'return;']],
  'a speculation ends only once': [
    ['session/speculation.ts', "if (this.phase === 'committed' || this.phase === 'discarded') return false;", ''],
  ],
  "a listener's failure stays its own": [['event-stream.ts', 'returned.catch(() => undefined);', ';']],
  'an early reply needs the same history': [
    ['session/early-turn.ts', '[settingsKey ?? null, history]', '[settingsKey ?? null, messages.length]'],
  ],
  'an early reply needs the same settings': [['session/early-turn.ts', 'settingsKey ?? null', 'null']],
  'a failed early turn falls back to a real one': [['session/thinking.ts', '&& !passedOn &&', '&& false &&']],
}).map(([guard, edits]) => ({ guard, edits }));
