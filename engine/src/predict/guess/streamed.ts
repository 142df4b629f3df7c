import { ANSWER } from '../intent/centroids';
import { intentBins, probe, shiftOf } from '../intent/probe';
import { countBin, logit, shareBin, sigmoid } from '../stats/math';
import type { Evidence } from '../stats/encode';
import { keyOf, mix } from '../text/hash';
import { wordsOfValue, wordsSaid } from '../text/mentions';
import { WordSet, wordsOf } from '../text/words';
import type { Candidate } from './candidates';
import type { Survey } from './survey';

const SAID_VALUE_SHIFT = 2;

/**
 * The evidence for each candidate, once the model has streamed the start of its reply. The words may point to a tool,
 * name an argument, or show that this agent is answering rather than calling.
 */
export function streamedEvidence(
  gist: string,
  candidates: Candidate[],
  before: Evidence[],
  { situation: { agent }, knowledge }: Survey,
): Evidence[] {
  const words = WordSet.empty.with(wordsSaid(gist));
  const tools = [...new Set(candidates.map(({ tool }) => tool.tool))];
  const intents = probe(gist, tools, knowledge, ANSWER);
  const saidShares = candidates.map(({ choices }) => words.share(choices.flatMap(({ value }) => wordsOfValue(value))));
  const opening = wordsOf(gist.slice(0, 12))[0] ?? 0;
  return candidates.map(({ tool: { tool }, fit }, i) => {
    const evidence = before[i]!;
    const intent = intents[tools.indexOf(tool)]!;
    const isSaid = saidShares[i] === 1;
    const isRivalSaid = !isSaid && candidates.some((other, j) => other.tool.tool === tool && saidShares[j] === 1);
    const named = knowledge.catalog.nameShare(tool, words);
    const [cosine, lead] = intentBins(intent);
    // Words about the tool cannot make a call surer than its arguments are.
    const ceiling = isSaid ? 1 : fit;
    const shift = shiftOf(intent) + SAID_VALUE_SHIFT * (+isSaid - +isRivalSaid);
    const prior = ceiling * sigmoid(logit(evidence.prior / ceiling) + shift);
    const band = Math.floor(4 * prior);
    return {
      prior,
      priorTrials: evidence.priorTrials,
      contexts: [
        keyOf(1, agent, band),
        keyOf(2, agent, band, tool.hash),
        keyOf(3, agent, band, tool.hash, opening),
        keyOf(4, tool.hash, lead, +isSaid),
        keyOf(5, opening, band),
        ...evidence.contexts.slice(0, 6).map((context) => mix(context, 0)),
      ],
      chances: [evidence.prior, ...evidence.chances],
      facts: [cosine, lead, +isSaid, +isRivalSaid, shareBin(named), countBin(gist.length), ...evidence.facts],
    };
  });
}
