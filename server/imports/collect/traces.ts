import type { Run, Span } from '../formats/types';
import { laneMessages } from './lane-messages';
import { lanesOf } from './lanes';
import { pack, type Packed, unpack } from './packed';

interface Trace {
  id: string;
  session?: string;
  principal?: string;
  spans: Map<string, Packed<Span>>;
}

/** Spans come in any order, in any number of batches. Traces that share a session id are one conversation. */
export class Traces {
  #traces = new Map<string, Trace>();

  add(span: Span) {
    const trace = this.#traces.getOrInsertComputed(span.traceId, (id) => ({ id, spans: new Map() }));
    trace.session ??= span.session;
    trace.principal ??= span.principal;
    trace.spans.set(span.spanId, pack(span));
  }

  *spans(): Generator<Span> {
    for (const trace of this.#traces.values()) for (const span of trace.spans.values()) yield unpack(span);
  }

  *runs(): Generator<{ run: Run & { id: string }; traceIds: string[] }> {
    for (const traces of this.#conversations()) {
      const { id: traceId, session: id = traceId, principal } = traces[0]!;
      const lanes = traces.flatMap((trace) => [...lanesOf([...trace.spans.values()].map((span) => unpack(span)))]);
      const main = lanes
        .flatMap(([host, spans]) => (host ? [] : spans))
        .sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
      for (const [host, spans] of [['', main] as const, ...lanes.filter(([host]) => host)]) {
        const messages = laneMessages(spans);
        const agent = spans.find((span) => span.model)?.model;
        const run = {
          id: host ? `${id}/${host}` : id,
          group: principal ?? id,
          principal,
          agent,
          messages,
          measured: true,
        };
        if (messages.length) yield { run, traceIds: traces.map((trace) => trace.id) };
      }
    }
  }

  #conversations() {
    const conversations = Map.groupBy(this.#traces.values(), ({ id, session, principal }) =>
      session ? JSON.stringify([session, principal]) : id,
    );
    return conversations.values();
  }
}
