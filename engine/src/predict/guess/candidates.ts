import type { JsonArgs } from '../../json';
import { probe, shiftOf } from '../intent/probe';
import { hashText, mix, NO_FIELDS, withField } from '../text/hash';
import { joinArguments, type Joined } from './join';
import type { ToolCandidate } from './shortlist';
import type { Survey } from './survey';
import { chanceByName, NEXT, SOON, toolChance } from './tool-chance';
import { NO_TRAITS, type Traits } from './traits';

const MOST_TOOLS = 8;
const LEAST_TOOL_CHANCE = 0.02;
/** A tool that the model's streamed words point to is proposed, however unlikely it was before. */
const HINTED_CHANCE = 0.1;
const MOST_CANDIDATES = 16;
const LEAST_CHANCE = 0.004;

export interface ScoredTool extends ToolCandidate {
  next: number;
  soon: number;
  /** That it comes soon, going by the state alone. */
  wordless: number;
  byName: number;
}

/** A whole call that the first stage proposes. */
export interface Candidate extends Joined {
  tool: ScoredTool;
  id: number;
  /** The first stage's chance that it comes soon. */
  prior: number;
  /** Its rank among the calls proposed for this tool, and the best fit among them. */
  rank: number;
  bestFit: number;
  /** Those of the argument that tells it from the tool's other calls: the one from the longest list. */
  traits: Traits;
}

export interface Proposal {
  candidates: Candidate[];
  /** Likely reads for which these arguments have no value. */
  underived: { tool: ScoredTool; missing: string[] }[];
}

/** A copy, since a handler may change what it is given. */
export const argsOf = ({ names, choices }: Candidate): JsonArgs =>
  Object.fromEntries(
    choices.map(({ value }, i) => [names[i]!, typeof value === 'object' ? structuredClone(value) : value]),
  );

function likelyTools({ tools, cues, knowledge, streamedText }: Survey): ScoredTool[] {
  const { weights } = knowledge.habits;
  const hints = probe(
    streamedText,
    tools.map(({ tool }) => tool),
    knowledge,
  );
  return tools
    .map((candidate, i) => {
      const floor = shiftOf(hints[i]!) > 1 ? HINTED_CHANCE : 0;
      const { chance, wordless } = toolChance(weights, candidate, cues, SOON);
      return { candidate, soon: Math.max(floor, chance), wordless };
    })
    .filter(({ soon }) => soon >= LEAST_TOOL_CHANCE)
    .sort((a, b) => b.soon - a.soon)
    .slice(0, MOST_TOOLS)
    .map(({ candidate, soon, wordless }) => {
      const next = toolChance(weights, candidate, cues, NEXT).chance;
      return {
        ...candidate,
        next,
        soon: Math.max(next, soon),
        wordless,
        byName: chanceByName(weights, candidate),
      };
    });
}

/** The first stage: likely tools, each with its likely arguments. */
export function propose(survey: Survey): Proposal {
  const candidates: Candidate[] = [];
  const underived: Proposal['underived'] = [];
  for (const tool of likelyTools(survey)) {
    const { calls, missing } = joinArguments(tool.tool, survey, LEAST_CHANCE / tool.soon);
    if (missing.length > 0) underived.push({ tool, missing });
    calls.forEach(({ names, choices, fit }, rank) => {
      const fields = choices.reduce((hash, { id }, i) => withField(hash, hashText(names[i]!), id), NO_FIELDS);
      const traits = choices.reduce(
        (best, each) => (each.traits.listLength > best.listLength ? each.traits : best),
        NO_TRAITS,
      );
      const id = mix(tool.tool.hash, fields);
      candidates.push({ tool, id, names, choices, fit, prior: tool.soon * fit, rank, bestFit: calls[0]!.fit, traits });
    });
  }
  return { candidates: candidates.sort((a, b) => b.prior - a.prior).slice(0, MOST_CANDIDATES), underived };
}
