import type { Situation } from '../situation';
import { countBin } from '../stats/math';
import type { Evidence } from '../stats/encode';
import { keyOf, mix } from '../text/hash';
import type { Candidate } from './candidates';
import type { Knowledge } from './knowledge';
import { sequelsOf, SHAPES, type Sequel } from './reply-shapes';

/** Before anything is learned: the only reply on offer, the expected one of several, and any other. */
const [ONLY, EXPECTED, UNEXPECTED] = [0.9, 0.6, 0.1];

/** A whole reply that could begin with a given call. */
export interface Reply {
  calls: Candidate[];
  /** For the question "given that its first call is in the next step, is the reply exactly this?". */
  evidence: Evidence;
}

/** A lone call is expected, unless declared rules put others beside it: then all of them, likeliest first. */
function priorOf(lead: Candidate, { rest, shapes }: Sequel, offered: number, unmade: Candidate[]): number {
  if (lead.tool.declared && offered & SHAPES.severalTools) {
    return shapes & SHAPES.severalTools && unmade.indexOf(lead) < unmade.indexOf(rest[0]!) ? ONLY : UNEXPECTED;
  }
  return offered === SHAPES.alone ? ONLY : rest.length === 0 ? EXPECTED : UNEXPECTED;
}

const nextChance = ({ tool, fit, bestFit }: Candidate) => (tool.next * fit) / bestFit;

/** The distinct replies that could begin with `lead`. */
export function repliesFrom(
  lead: Candidate,
  candidates: Candidate[],
  situation: Situation,
  { habits }: Knowledge,
): Reply[] {
  const { agent, trail, widestStep, calls, spokeBesideCalls, stepsSinceUser } = situation;
  const unmade = candidates.filter(({ id }) => !calls.some((call) => call.id === id));
  const sequels = sequelsOf(lead, unmade, habits.graph);
  const offered = sequels.reduce((all, { shapes }) => all | shapes, 0);
  const hasChoice = +(sequels.length > 1);
  const { place, listUsed, said } = lead.traits;
  const manner = mix(Math.min(widestStep, 2), +spokeBesideCalls);
  return sequels.map((sequel) => {
    const { shapes, rest } = sequel;
    const tools = rest.reduce(
      (hash, { tool }) => (tool === lead.tool ? hash : mix(hash, tool.tool.hash)),
      lead.tool.tool.hash,
    );
    const leftOut = unmade.filter((other) => other !== lead && !rest.includes(other));
    const isParallel = +(rest.length > 0);
    const evidence = {
      prior: priorOf(lead, sequel, offered, unmade),
      priorTrials: 2,
      contexts: [
        keyOf(1, agent, shapes, hasChoice),
        keyOf(2, agent, tools, shapes, offered),
        keyOf(3, mix(agent, tools), mix(shapes, offered), trail[0], place, manner),
        keyOf(4, tools, shapes, offered, trail[0], place),
        keyOf(5, shapes, offered, manner, listUsed),
        keyOf(6, agent, tools, isParallel, trail[0], place),
        keyOf(7, agent, isParallel, manner, hasChoice),
      ],
      chances: [
        lead.prior,
        Math.min(1, ...rest.map(nextChance)),
        1 - Math.max(0, ...leftOut.map(nextChance)),
        lead.fit / lead.bestFit,
      ],
      facts: [
        shapes,
        offered,
        rest.length,
        place,
        listUsed,
        said,
        countBin(widestStep),
        +spokeBesideCalls,
        countBin(stepsSinceUser),
        lead.rank,
      ],
    };
    return { calls: [lead, ...rest], evidence };
  });
}
