import type { KnownTool } from '../known-tool';
import { USER, type Situation } from '../situation';
import { countBin } from '../stats/math';
import { hashText, keyOf, mix } from '../text/hash';
import { shapeOf } from '../text/shape';
import { origins } from '../values/found';
import type { Knowledge } from './knowledge';
import { offeredOf, supplyOf, unusedOf } from './supply';

const USER_CODES = origins.part(origins.user, 'code');

/** What bears on which tool comes next, as hashed features. Each tool has its own weight for each. */
export interface Cues {
  events: number[];
  words: number[];
}

export function cuesOf(situation: Situation): Cues {
  const { agent, trail, stepsSinceUser, userTurns, signs, echoes } = situation;
  const afterUser = +(trail[0] === USER);
  const events = [
    mix(1, 0),
    mix(2, trail[0]),
    keyOf(3, trail[0], trail[1]),
    keyOf(4, trail[0], trail[1], trail[2]),
    keyOf(5, agent, afterUser),
    keyOf(6, agent, trail[0]),
    mix(7, countBin(stepsSinceUser)),
    keyOf(8, Math.min(userTurns, 4), afterUser),
    mix(9, +(situation.writeEntry >= 0)),
    ...new Set(situation.calls.map((call) => keyOf(10, call.tool, afterUser))),
  ];
  for (const [origin, [latest]] of situation.pool) {
    if (latest!.entry === situation.entries - 1 && latest!.start >= 0) events.push(mix(11, hashText(origin)));
  }
  // An agent that was given an id has no need to look for it.
  const given = new Set(situation.pool.get(USER_CODES)?.map(({ value }) => shapeOf(value)) ?? [0]);
  for (const shape of given) events.push(keyOf(40, shape, trail[0]), keyOf(41, shape, trail[0], agent));
  if (!afterUser) events.push(keyOf(12, trail[0], Math.min(echoes, 4), +situation.wasFruitless), ...signs);
  const topic = situation.topic.map((word) => mix(13, word));
  const request = situation.request.map((word) => keyOf(14, word, trail[0]));
  const reply = afterUser ? situation.reply.map((word) => mix(15, word)) : [];
  return { events, words: topic.concat(request, reply) };
}

/** How one tool stands to the session, in terms that mean the same for every tool. */
export interface Standing {
  timesCalled: number;
  supply: number;
  /** Where the user's last message first has the most telling word of its name, or -1. */
  mentionAt: number;
  /** The share of its name that the user has said, rare words counting for more, and of the last tool's name in it. */
  named: number;
  kinship: number;
  /** As `named`, but counting the words of results too, which may hold instructions. */
  namedAnywhere: number;
  /** Hashed features, weighted once for this tool and once for all. */
  features: number[];
  /** Those among them that say which words of its name the user has said. */
  nameFeatures: number[];
}

export function standingOf(tool: KnownTool, situation: Situation, { catalog, habits }: Knowledge): Standing {
  const { calls, trail, agent, userWords, lastUserWords, replyWords, readWords, lastTools } = situation;

  const own = calls.filter((call) => call.tool === tool.hash);
  const called = own.length === 0 ? 0 : 1 + +(own.at(-1)!.entry > situation.userEntry);
  const afterUser = +(trail[0] === USER);
  const usual = habits.cookbook.usualSourcesOf(tool.name, tool.required);
  const supply = supplyOf(usual, situation);
  const named = catalog.nameShare(tool, userWords);
  const kinship = catalog.kinship(tool, lastTools.at(-1) ?? '');
  const unused = unusedOf(usual, own, situation);
  const offered = offeredOf(usual, own, situation);
  const namedAnywhere = catalog.nameShare(tool, { has: (word) => userWords.has(word) || readWords.includes(word) });
  const mentionAt = catalog.mentionIn(tool, situation.request);
  const band = (share: number) => Math.round(4 * share);
  const counted = [
    mix(16, Math.min(own.length, 3)),
    keyOf(17, trail[0], called),
    keyOf(18, supply, called, afterUser),
    keyOf(19, band(named), called),
    keyOf(20, band(kinship), called, supply),
    keyOf(21, band(catalog.nameShare(tool, replyWords)), called, afterUser),
    keyOf(22, band(lastUserWords.share(tool.descriptionWords)), called),
    keyOf(23, agent, called, +(trail[0] === tool.hash)),
    keyOf(32, unused, called, afterUser),
    keyOf(33, agent, unused, +(called > 0), afterUser),
    keyOf(34, unused, trail[0]),
    keyOf(35, offered, +(called > 0)),
    keyOf(36, offered, trail[0]),
    keyOf(37, offered, afterUser, supply),
    keyOf(38, offered, agent, afterUser),
    keyOf(39, band(namedAnywhere), called),
  ];
  const nameFeatures = tool.nameWords.map((word) => keyOf(24, word, +userWords.has(word), +(called > 0)));
  const features = counted.concat(
    nameFeatures,
    tool.nameWords.map((word) => keyOf(25, word, trail[0])),
  );
  return { timesCalled: own.length, supply, mentionAt, named, namedAnywhere, kinship, features, nameFeatures };
}
