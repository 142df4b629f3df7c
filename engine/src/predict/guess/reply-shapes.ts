import type { Graph } from '../habits/graph';
import { mix } from '../text/hash';
import type { Candidate } from './candidates';
import { listOf } from './places';
import { isNamedByUser } from './traits';

/** The ways in which a reply is made up, as bits: one reply may answer to several. */
export const SHAPES = { alone: 1, named: 2, likely: 4, wholeList: 8, severalTools: 16 };

const COMPARABLE_FIT = 0.25;

/** The calls that could follow the first in one reply. */
export interface Sequel {
  rest: Candidate[];
  shapes: number;
}

/** Compares two calls of one tool by where their first differing values were seen, if that was in one list. */
function orderInList(a: Candidate, b: Candidate): number | undefined {
  const differing = a.choices.findIndex((choice, i) => choice.id !== b.choices[i]?.id);
  for (const own of a.choices[differing]?.sightings ?? []) {
    const mate = b.choices[differing]?.sightings.find((other) => listOf(other) === listOf(own));
    if (mate) return own.found.index - mate.found.index || own.found.start - mate.found.start;
  }
  return undefined;
}

const inOrderSeen = (a: Candidate, b: Candidate) => orderInList(a, b) ?? a.rank - b.rank;

/** Declared successors whose chances add up to more than one must come side by side. */
function declaredBeside(lead: Candidate, unmade: Candidate[]): string[] {
  const chanceOf = ({ tool }: Candidate) => tool.declared?.probability ?? 0;
  return unmade
    .filter((other) => other.rank === 0 && other.tool !== lead.tool && chanceOf(other) + chanceOf(lead) > 1)
    .map(({ tool }) => tool.tool.name);
}

/** The distinct ways to go on from `lead`, out of the candidates that have not been called yet. */
export function sequelsOf(lead: Candidate, unmade: Candidate[], graph: Graph): Sequel[] {
  const mates = unmade
    .filter((other) => other.tool === lead.tool && other !== lead && inOrderSeen(lead, other) < 0)
    .sort(inOrderSeen);
  const learned = graph.stepsFrom(lead.tool.tool.name).map((tools) => tools.slice(1));
  const likeliestOf = (name: string) => unmade.find(({ tool }) => tool.tool.name === name) ?? [];
  const sequels: Sequel[] = [
    { shapes: SHAPES.wholeList, rest: mates.filter((other) => orderInList(lead, other) !== undefined) },
    { shapes: SHAPES.named, rest: mates.filter(({ traits }) => isNamedByUser(traits)) },
    { shapes: SHAPES.likely, rest: mates.filter(({ fit }) => fit >= COMPARABLE_FIT * lead.fit) },
    ...(learned.length > 0 ? learned : [declaredBeside(lead, unmade)]).map((tools) => ({
      shapes: SHAPES.severalTools,
      rest: tools.flatMap(likeliestOf),
    })),
  ];
  const distinct = new Map<number, Sequel>([[0, { rest: [], shapes: SHAPES.alone }]]);
  for (const { rest, shapes } of sequels) {
    const key = rest.reduce((hash, { id }) => mix(hash, id), 0);
    if (rest.length > 0) distinct.set(key, { rest, shapes: shapes | (distinct.get(key)?.shapes ?? 0) });
  }
  return [...distinct.values()];
}
