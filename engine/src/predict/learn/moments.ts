import type { Model } from '../model';
import { advance, callId, opening, type Situation } from '../situation';
import { T } from '../tune';
import type { Episode, FinishedCall, HistoryEntry } from '../types';

/** A call comes "soon" if it is within this many steps, with no write or user message before it. */
const SOON_STEPS = T('soon', 2);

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
  soonIds: Set<number>;
  soonTools: Set<string>;
}

function momentAt(situation: Situation, future: HistoryEntry[], { catalog }: Model): Moment {
  const steps: FinishedCall[][] = [];
  for (const entry of future) {
    if (entry.type === 'user' || steps.length === SOON_STEPS) break;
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
    soonIds: new Set(steps.flat().map(callId)),
    soonTools: new Set(steps.flat().map(({ tool }) => tool)),
  };
}

/** Plays an episode as a live session would have seen it. Yields after each entry. */
export function* momentsOf({ agent, owner, history }: Episode, model: Model): Generator<void, Moment[]> {
  let situation = opening(agent, owner);
  const futureFrom = (position: number) => history.slice(position, position + 2 * SOON_STEPS + 1);
  const moments = [momentAt(situation, futureFrom(0), model)];
  for (const [position, entry] of history.entries()) {
    situation = advance(situation, entry, model.catalog, model.interest);
    if (entry.type !== 'assistant') moments.push(momentAt(situation, futureFrom(position + 1), model));
    yield;
  }
  return moments;
}
