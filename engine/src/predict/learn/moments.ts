import { advance } from '../advance';
import { SOON_STEPS } from '../guess/arrival';
import type { Model } from '../model';
import { beginning, callId, type Situation } from '../situation';
import type { Episode, FinishedCall, HistoryEntry } from '../types';
import { teaches } from './span';

/** A point at which a live session would have asked for a forecast, with what came next. */
export interface Moment {
  situation: Situation;
  /** The model's reply, if it made one. */
  reply: Exclude<HistoryEntry, { type: 'user' }> | undefined;
  /** The calls of the next step, and their ids. */
  next: FinishedCall[];
  nextIds: number[];
  /** Whether the reply was those calls and nothing else. */
  isBare: boolean;
  /** The start of the reply's text, cut where a live session might have asked again. */
  opening: string;
  /** The steps that come soon, the next one first. */
  soonSteps: FinishedCall[][];
  /** Their calls, each with the number of steps before its own. */
  soonIds: Map<number, number>;
  soonTools: Set<string>;
}

const OPENING_LENGTHS = [40, 120, 360];

export const openingOf = (text: string): string => text.slice(0, OPENING_LENGTHS[text.length % OPENING_LENGTHS.length]);

function momentAt(situation: Situation, future: HistoryEntry[], { catalog }: Model): Moment {
  const steps: FinishedCall[][] = [];
  for (const entry of future) {
    if (entry.type === 'user') break;
    if (entry.type !== 'step') continue;
    steps.push(entry.calls);
    if (!entry.calls.every(({ tool }) => catalog.isRead(tool))) break;
  }
  const reply = future[0]?.type === 'user' ? undefined : future[0];
  const [next = []] = steps;
  return {
    situation,
    reply,
    next,
    nextIds: next.map(callId),
    isBare: reply?.type === 'step' && !reply.text && !reply.opaque,
    opening: openingOf(reply?.text ?? ''),
    soonIds: new Map(steps.flatMap((calls, later) => calls.map((call) => [callId(call), later] as const)).reverse()),
    soonSteps: steps,
    soonTools: new Set(steps.flat().map(({ tool }) => tool)),
  };
}

/** Plays an episode as a live session would have seen it. Yields after each entry. */
export function* momentsOf(episode: Episode, model: Model): Generator<void, Moment[]> {
  const { agent, owner, history } = episode;
  let situation = beginning(agent, owner);
  const moments: Moment[] = [];
  function noteBefore(position: number) {
    if (!teaches(episode, position)) return;
    moments.push(momentAt(situation, history.slice(position, position + SOON_STEPS), model));
  }
  noteBefore(0);
  for (const [position, entry] of history.entries()) {
    situation = advance(situation, entry, model.catalog, model.interest);
    if (entry.type !== 'assistant') noteBefore(position + 1);
    yield;
  }
  return moments;
}
