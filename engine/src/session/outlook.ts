import { fingerprint } from '../fingerprint';
import type { Forecast, Forecaster, Guess } from '../predict';
import { latencyOf } from '../schedule/gate';
import { launchDelayMs } from '../schedule/plan';
import type { Candidate } from './candidate';
import type { SessionContext } from './context';

const MAX_CANDIDATES = 24;

/** What is expected after one history, real or predicted. */
export class Outlook {
  readonly forecast: Forecast;
  /** Likeliest first, as if this history were certain. */
  readonly candidates: Candidate[];

  constructor(
    private readonly session: SessionContext,
    readonly forecaster: Forecaster,
    /** `foreseen` was made for this very history while it was still a guess. */
    { foreseen, ...progress }: { elapsedMs: number; partialText?: string; foreseen?: Forecast },
    /** How many times sooner than usual the calls will come. */
    pace = 1,
  ) {
    const { tools, policy } = session.core;
    const maxAgeMs = (tool: string) => pace * (tools.get(tool)?.settings.maxAgeMs ?? policy.maxAgeMs);
    this.forecast = foreseen ?? forecaster.forecast({ ...progress, maxAgeMs });
    this.candidates = this.forecast.guesses.slice(0, MAX_CANDIDATES).flatMap((guess) => this.candidateOf(guess) ?? []);
  }

  candidateOf(guess: Guess): Candidate | undefined {
    const { core, now, speed } = this.session;
    const { tool, args, probability, nextProbability } = guess;
    const registered = core.tools.get(tool);
    const key = fingerprint(tool, args);
    if (!registered || !key) return undefined;
    const timing = {
      thinkMs: this.forecast.thinkMs,
      latencyMs: latencyOf(core, registered),
      timeoutMs: registered.settings.timeoutMs,
    };
    const notBefore = now + launchDelayMs(guess, timing) / speed;
    return {
      key,
      tool,
      args,
      trigger: 'prediction',
      probability,
      nextProbability,
      notBefore,
      explain: () => guess.explain(),
    };
  }
}
