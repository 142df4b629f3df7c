import type { EngineEvent, EventOf } from '@forerun/engine/events';

/** A stored event leaves its large fields out, and `seq` fetches them. */
export type Stored<Event> = Event & { seq?: number; clipped?: { args?: string; result?: string; text?: string } };
type Of<Type extends EngineEvent['type']> = Stored<EventOf<Type>>;

interface Placed {
  /** Unique among all lanes. */
  id: string;
  lane: number;
  /** Milliseconds since the lane's first event. `end` is absent while the span is open. */
  start: number;
  end?: number;
}

export interface Speculation extends Placed {
  kind: 'speculation';
  began: Of<'speculation.launched'>;
  ended?: Of<'speculation.committed' | 'speculation.discarded'>;
  readyAt?: number;
  parent?: Speculation;
  takenBy?: Call | Think;
  /** The real call that showed the guess to be wrong. */
  ruledOutBy?: Call;
}

export interface Call extends Placed {
  kind: 'call';
  began: Of<'call.started'>;
  ended?: Of<'call.ended'>;
  servedBy?: Speculation;
  /** The last of its parallel calls to end. */
  endedStep?: boolean;
}

export interface Think extends Placed {
  kind: 'think';
  began: Of<'think.started'>;
  ended?: Of<'think.ended'>;
  servedBy?: Speculation;
}

export type Skip = Placed & { kind: 'skip'; began: Of<'speculation.skipped'> };
export type Message = Placed & { kind: 'message'; began: Of<'message'> };
export type Span = Speculation | Call | Think | Skip | Message;

/** Folds one session's events into spans, in the order that they began. An end with no beginning is passed over. */
export function spansOf(events: readonly Stored<EngineEvent>[], lane = 0): Span[] {
  const origin = events[0]?.at ?? 0;
  const spans: Span[] = [];
  const thinks = new Map<string, Think>();
  const calls = new Map<string, Call>();
  const speculations = new Map<string | undefined, Speculation>();
  let lastCall: Call | undefined;

  for (const event of events) {
    const at = event.at - origin;
    const open = <const Body extends Omit<Span, keyof Placed>>(body: Body) => {
      const span = { id: `${lane}.${spans.length}`, lane, start: at, ...body };
      spans.push(span as Span);
      return span;
    };
    switch (event.type) {
      case 'message':
        open({ kind: 'message', began: event, end: at });
        break;
      case 'speculation.skipped':
        open({ kind: 'skip', began: event, end: at });
        break;
      case 'think.started':
        thinks.set(event.thinkId, open({ kind: 'think', began: event }));
        break;
      case 'call.started':
        calls.set(event.callId, (lastCall = open({ kind: 'call', began: event })));
        break;
      case 'speculation.launched':
        speculations.set(
          event.speculationId,
          open({ kind: 'speculation', began: event, parent: speculations.get(event.parentId) }),
        );
        break;
      case 'think.ended':
        amend(thinks.get(event.thinkId), { ended: event, end: at });
        break;
      case 'call.ended':
        amend(calls.get(event.callId), { ended: event, end: at });
        break;
      case 'step.ended':
        amend(calls.get(event.callId), { endedStep: true });
        break;
      case 'speculation.ready':
        amend(speculations.get(event.speculationId), { readyAt: at });
        break;
      case 'speculation.committed': {
        const speculation = speculations.get(event.speculationId);
        const takenBy = (event.kind === 'model' ? thinks : calls).get(event.takenBy);
        amend(speculation, { ended: event, end: at, takenBy });
        amend(takenBy, { servedBy: speculation });
        break;
      }
      case 'speculation.discarded': {
        const speculation = speculations.get(event.speculationId);
        const answered =
          event.reason === 'mispredicted' && lastCall && speculation && lastCall.start > speculation.start;
        amend(speculation, { ended: event, end: at, ruledOutBy: answered ? lastCall : undefined });
        break;
      }
      default:
    }
  }
  return spans;
}

function amend<Kind extends Span>(span: Kind | undefined, fields: Partial<Kind>) {
  if (span) Object.assign(span, fields);
}
