import type { JsonArgs } from '../../json';
import { gistOfReply, probe, shiftOf } from '../intent/probe';
import { wordsOf } from '../text/words';
import type { Situation } from '../situation';
import type { Weights } from '../stats/weights';
import { hashText, mix, NO_FIELDS, withField } from '../text/hash';
import { T } from '../tune';
import type { Knowledge } from './knowledge';
import { linkFeatures, scoreOf, slotOf, softmax, type Slot } from './slot';
import { cuesOf } from './tool-features';
import { NEXT, shortlist, SOON, toolChance, type ToolCandidate } from './tools';
import type { Choice } from './traits';

const MOST_TOOLS = 8;
const LEAST_TOOL_CHANCE = T('leasttool', 0.015);
/** A tool that the model's streamed words point to is proposed, however unlikely it was before. */
const HINTED_CHANCE = 0.1;
const CALLS_PER_TOOL = 8;
const CHOICES_PER_SLOT = 10;
const MOST_CANDIDATES = 16;
const LEAST_CHANCE = T('least', 0.002);

export interface ScoredTool extends ToolCandidate {
  next: number;
  soon: number;
}

/** A whole call that the first stage proposes. */
export interface Candidate {
  tool: ScoredTool;
  id: number;
  names: string[];
  choices: Choice[];
  /** That these are the arguments, if the tool is called. */
  fit: number;
  /** Its rank among the calls proposed for this tool, and the best fit among them. */
  rank: number;
  bestFit: number;
}

export interface Proposal {
  candidates: Candidate[];
  /** Likely reads for which these arguments have no value. */
  underived: { tool: ScoredTool; missing: string[] }[];
}

interface Partial {
  choices: Choice[];
  fit: number;
}

/** Extends each partial call by one argument, whose values are scored beside those already chosen. */
function extended(partials: Partial[], { salt, choices, noneFeatures }: Slot, weights: Weights): Partial[] {
  const none = scoreOf(weights, noneFeatures, salt);
  const scored = choices
    .map((choice) => ({ choice, score: choice.offset + scoreOf(weights, choice.features, salt) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, CHOICES_PER_SLOT * (partials[0]?.choices.length ? 2 : 4));
  return partials
    .flatMap((partial) => {
      const scores = scored.map(
        ({ choice, score }) => score + scoreOf(weights, linkFeatures(partial.choices, choice), salt),
      );
      return softmax(scores, none).flatMap((share, i) =>
        partial.fit * share < LEAST_CHANCE
          ? []
          : [{ choices: [...partial.choices, scored[i]!.choice], fit: partial.fit * share }],
      );
    })
    .sort((a, b) => b.fit - a.fit)
    .slice(0, CALLS_PER_TOOL);
}

function proposeFor(tool: ScoredTool, situation: Situation, knowledge: Knowledge, proposal: Proposal) {
  const { cookbook, weights } = knowledge.habits;
  const slots = new Map<string, Slot>();
  const slot = (name: string) =>
    slots.get(name) ?? slots.set(name, slotOf(tool.tool, name, situation, knowledge)).get(name)!;
  const signatures = cookbook.signaturesOf(tool.tool.name, tool.tool.required);
  const calls = signatures
    .filter(({ share }) => share * tool.soon >= LEAST_CHANCE)
    .flatMap(({ names, share }) =>
      names
        .reduce(
          (partials: Partial[], name) => (partials.length ? extended(partials, slot(name), weights) : []),
          [{ choices: [], fit: share }],
        )
        .map((call) => ({ ...call, names })),
    )
    .sort((a, b) => b.fit - a.fit)
    .slice(0, CALLS_PER_TOOL);
  if (calls.length === 0) {
    const { names } = signatures[0]!;
    const missing = names.filter((name) => slot(name).choices.length === 0);
    proposal.underived.push({ tool, missing: missing.length > 0 ? missing : names });
  }
  calls.forEach(({ names, choices, fit }, rank) => {
    const fields = choices.reduce((hash, { id }, i) => withField(hash, hashText(names[i]!), id), NO_FIELDS);
    proposal.candidates.push({
      tool,
      id: mix(tool.tool.hash, fields),
      names,
      choices,
      fit,
      rank,
      bestFit: calls[0]!.fit,
    });
  });
}

/** A copy, since a handler may change what it is given. */
export const argsOf = ({ names, choices }: Candidate): JsonArgs =>
  Object.fromEntries(
    choices.map(({ value }, i) => [names[i]!, typeof value === 'object' ? structuredClone(value) : value]),
  );

export const priorOf = ({ tool, fit }: Candidate): number => tool.soon * fit;

/** The first stage: likely tools, each with its likely arguments. */
export function propose(situation: Situation, knowledge: Knowledge, streamedText = ''): Proposal {
  const cues = cuesOf(situation);
  const { weights } = knowledge.habits;
  const listed = shortlist(situation, knowledge, wordsOf(gistOfReply(streamedText)));
  const hints = probe(
    gistOfReply(streamedText),
    listed.map(({ tool }) => tool),
    knowledge,
  );
  const tools = listed
    .map((candidate, i) => ({
      candidate,
      soon: Math.max(toolChance(weights, candidate, cues, SOON), shiftOf(hints[i]!) > 1 ? HINTED_CHANCE : 0),
    }))
    .filter(({ soon }) => soon >= LEAST_TOOL_CHANCE)
    .sort((a, b) => b.soon - a.soon)
    .slice(0, MOST_TOOLS)
    .map(({ candidate, soon }) => ({ ...candidate, soon, next: toolChance(weights, candidate, cues, NEXT) }));
  const proposal: Proposal = { candidates: [], underived: [] };
  for (const tool of tools) proposeFor(tool, situation, knowledge, proposal);
  proposal.candidates = proposal.candidates
    .filter((candidate) => priorOf(candidate) >= LEAST_CHANCE)
    .sort((a, b) => priorOf(b) - priorOf(a))
    .slice(0, MOST_CANDIDATES);
  return proposal;
}
