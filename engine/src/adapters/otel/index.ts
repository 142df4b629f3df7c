import { trace, type Tracer } from '@opentelemetry/api';
import type { Engine, Session } from '../../index';
import { SessionTrace } from './session-trace';

export interface TracingOptions {
  /** By default, one from the global provider. */
  tracer?: Tracer;
  /** Puts arguments and results on spans, as the engine redacted them. Off, as the GenAI conventions ask. */
  capturePayloads?: boolean;
}

/** `target` with some methods replaced. The rest run on `target` itself, which may have private fields. */
function overlay<Target extends object>(target: Target, methods: Partial<Target>): Target {
  return new Proxy(target, {
    get(_, name) {
      const value: unknown = Reflect.get(Object.hasOwn(methods, name) ? methods : target, name);
      return typeof value === 'function' ? (value.bind(target) as unknown) : value;
    },
  });
}

/** Events arrive later, outside the host's context, so that is noted whenever the host turns to the session. */
const tracedSession = (session: Session, spans: SessionTrace) =>
  overlay(session, {
    call: (name, args, options) => spans.call(name, args, options),
    observe: (observation) => spans.enter().observe(observation),
    think: (messages, ask, options) => spans.enter().think(messages, ask, options),
    thinkStream: (request) => spans.enter().thinkStream(request),
  });

/** The same engine, whose sessions put their calls and speculations in the host's trace. */
export function withTracing(engine: Engine, options: TracingOptions = {}): Engine {
  const { tracer = trace.getTracer('forerun'), capturePayloads = false } = options;
  const traces = new Map<string, SessionTrace>();
  const sessions = new WeakMap<Session, Session>();

  engine.subscribe((event) => {
    if (event.sessionId === undefined) return;
    const spans = traces.get(event.sessionKey);
    spans?.on(event);
    if (spans?.finished) traces.delete(event.sessionKey);
  });

  return overlay(engine, {
    session(sessionOptions) {
      const session = engine.session(sessionOptions);
      return sessions.getOrInsertComputed(session, () => {
        const spans = new SessionTrace(session, { tracer, capturePayloads, agent: sessionOptions?.agent });
        traces.set(session.key, spans);
        return tracedSession(session, spans);
      });
    },
  });
}
