import type { Graph } from '../habits/graph';
import type { Situation } from '../situation';
import type { Evidence } from '../stats/scorer';
import { keyOf, mix } from '../text/hash';
import type { Candidate } from './candidates';
import { leadingTraits } from './evidence';

/** A whole reply that could begin with a given call. */
export interface Reply {
  calls: Candidate[];
  /** For the question "given that its first call is in the next step, is the reply exactly this?". */
  evidence: Evidence;
}

/** The ways in which a reply is made up, the plainest first. */
const [ALONE, NAMED, LIKELY, WHOLE_LIST, SEVERAL_TOOLS] = [0, 1, 2, 3, 4];
const COMPARABLE_FIT = 0.25;

function inOrderSeen(a: Candidate, b: Candidate): number {
  const differing = a.choices.findIndex((choice, i) => choice.id !== b.choices[i]?.id);
  const [first, second] = [a, b].map(({ choices }) => choices[differing]?.sightings ?? []);
  for (const { found } of first!) {
    const mate = second!.find(
      (other) => other.found.document === found.document && other.found.origin === found.origin,
    );
    if (mate) return found.index - mate.found.index || found.start - mate.found.start;
  }
  return a.rank - b.rank;
}

function shapesFrom(lead: Candidate, unmade: Candidate[], situation: Situation, { graph, declared }: Companions) {
  const mates = unmade
    .filter((other) => other.tool === lead.tool && other !== lead && inOrderSeen(lead, other) < 0)
    .sort(inOrderSeen);
  const isNamed = (other: Candidate) => leadingTraits(other).said > 0 || leadingTraits(other).described > 1;
  const sharesList = (other: Candidate) =>
    other.choices.some(({ sightings }, i) =>
      sightings.some(
        ({ found }) =>
          found.list &&
          lead.choices[i]?.sightings.some(
            (own) => own.found.document === found.document && own.found.origin === found.origin,
          ),
      ),
    );
  const bestOf = (name: string) => unmade.filter((other) => other.tool.tool.name === name).slice(0, 1);
  const sequences = graph.stepsFrom(lead.tool.tool.name).map((tools) => tools.slice(1));
  if (sequences.length === 0 && lead.tool.declared) sequences.push(declared(lead));
  return [
    { shape: ALONE, rest: [] },
    { shape: WHOLE_LIST, rest: mates.filter(sharesList) },
    { shape: NAMED, rest: mates.filter(isNamed) },
    { shape: LIKELY, rest: mates.filter((other) => other.fit >= COMPARABLE_FIT * lead.fit) },
    ...sequences.map((tools) => ({ shape: SEVERAL_TOOLS, rest: tools.flatMap(bestOf) })),
  ];
}

interface Companions {
  graph: Graph;
  declared(lead: Candidate): string[];
}

/** The distinct replies that could begin with `lead`. */
export function repliesFrom(
  lead: Candidate,
  own: Evidence,
  candidates: Candidate[],
  situation: Situation,
  graph: Graph,
): Reply[] {
  const { agent, trail, widestStep, calls } = situation;
  const unmade = candidates.filter(({ id }) => !calls.some((call) => call.id === id));
  // Declared successors whose chances add up to more than one must come side by side.
  const declared = () =>
    unmade
      .filter(
        ({ tool, rank }) =>
          rank === 0 && tool !== lead.tool && (tool.declared?.probability ?? 0) + lead.tool.declared!.probability > 1,
      )
      .map(({ tool }) => tool.tool.name);
  const distinct = new Map<number, { shapes: number; rest: Candidate[] }>();
  for (const { shape, rest } of shapesFrom(lead, unmade, situation, { graph, declared })) {
    const key = rest.reduce((hash, { id }) => mix(hash, id), 0);
    if (rest.length > 0 || shape === ALONE)
      distinct.set(key, { shapes: (distinct.get(key)?.shapes ?? 0) | (1 << shape), rest });
  }
  const offered = [...distinct.values()].reduce((all, { shapes }) => all | shapes, 0);
  const tool = lead.tool.tool.hash;
  const { place, listUsed, said } = leadingTraits(lead);
  const habit = mix(Math.min(widestStep, 2), +situation.spokeBesideCalls);
  return [...distinct.values()].map(({ shapes, rest }) => {
    const tools = rest.reduce(
      (hash, other) => (other.tool === lead.tool ? hash : mix(hash, other.tool.tool.hash)),
      tool,
    );
    const isForced = lead.tool.declared && offered & (1 << SEVERAL_TOOLS);
    const isExpected = isForced
      ? shapes & (1 << SEVERAL_TOOLS) && unmade.indexOf(lead) < unmade.indexOf(rest[0]!)
      : rest.length === 0;
    const outside = unmade.filter((other) => other !== lead && !rest.includes(other));
    const chance = ({ tool: scored, fit, bestFit }: Candidate) => (scored.next * fit) / bestFit;
    return {
      calls: [lead, ...rest],
      evidence: {
        prior: isExpected ? (distinct.size === 1 || isForced ? 0.9 : 0.6) : 0.1,
        priorTrials: 2,
        contexts: [
          keyOf(1, agent, shapes, +(offered > 1)),
          keyOf(2, agent, tools, shapes, offered),
          keyOf(3, mix(agent, tools), mix(shapes, offered), trail[0], place, habit),
          keyOf(4, tools, shapes, offered, trail[0], place),
          keyOf(5, shapes, offered, habit, listUsed),
          keyOf(6, agent, tools, +(rest.length > 0), trail[0], place),
          keyOf(7, agent, +(rest.length > 0), habit, +(offered > 1)),
        ],
        chances: [
          own.prior,
          Math.min(1, ...rest.map(chance)),
          1 - Math.max(0, ...outside.map(chance)),
          lead.fit / lead.bestFit,
        ],
        facts: [
          shapes,
          offered,
          rest.length,
          place,
          listUsed,
          said,
          Math.min(widestStep, 8),
          +situation.spokeBesideCalls,
          Math.min(situation.stepsSinceUser, 8),
          lead.rank,
        ],
      },
    };
  });
}
