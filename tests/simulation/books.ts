import type { Judge } from './judge';
import type { Setup } from './setup';

const ROUNDING = 1e-6;

/** Checks, once everything has ended, that the events tell what the tools and the agents saw. */
export function checkBooks(judge: Judge, { policy, lateMs, instances }: Setup, events, earlyTurns: number): void {
  const ofType = (type: string) => events.filter((event) => event.type === type);
  const launches = ofType('speculation.launched');
  const ends = [...ofType('speculation.committed'), ...ofType('speculation.discarded')];
  const guesses = judge.runs.filter((run) => run.speculative);
  const runOf = (event) => guesses.find((run) => run.context.headers['X-Speculative-Trace-ID'] === event.speculationId);

  judge.check(ends.length === launches.length, 'Accounted for: launches differ from commits and discards');
  judge.check(
    launches.filter(({ kind }) => kind === 'model').length === earlyTurns,
    'Accounted for: an early turn went uncounted',
  );
  judge.check(
    policy.auditShare || guesses.length === launches.length - earlyTurns,
    'Accounted for: a guess went uncounted',
  );
  judge.check(ofType('call.ended').length === judge.calls.length, 'Accounted for: a call went uncounted');
  judge.check(!ofType('fault').length, `The engine reported a fault: ${ofType('fault')[0]?.message}`);
  const wasted = guesses.filter((run) => !run.servedTo).length;
  judge.check(
    wasted <= instances * (policy.maxWastedCallsPerHour ?? Infinity),
    'Bounded: it wasted more than its budget',
  );

  for (const launch of launches) {
    const end = ends.find((event) => event.speculationId === launch.speculationId);
    judge.check(end, 'Accounted for: a speculation never ended');
    if (launch.kind !== 'tool' || !end) continue;
    const run = runOf(launch);
    judge.check(
      Boolean(run.servedTo) === (end.type === 'speculation.committed'),
      'Accounted for: a commit was miscounted',
    );
    const bar = Math.min(1, policy.threshold + (run.alongside ? 0.1 : 0));
    judge.check(launch.probability >= bar - ROUNDING, 'Bounded: it launched under the threshold');

    const takers = judge.takersOf(run);
    const stoppedAt = Math.min(run.endedAt, run.abortedAt ?? Infinity);
    judge.check(
      takers.length || stoppedAt - run.at <= policy.timeoutMs + lateMs + ROUNDING,
      'Bounded: it outlived its timeout',
    );
    const joiner =
      instances === 1 &&
      takers.find((call) => call.at < stoppedAt && !call.abortedAtOnce && (!call.run || call.run.at > call.at));
    if (!joiner || (takers.length > 1 && !run.servedTo)) continue;
    const callerAborted = joiner.abortedAt < run.endedAt;
    if (callerAborted)
      judge.check(run.abortedAt === joiner.abortedAt, "Real calls first: a joined call missed its caller's abort");
    else judge.check(!(run.abortedAt < run.endedAt), 'Real calls first: a joined call was aborted');
  }
}
