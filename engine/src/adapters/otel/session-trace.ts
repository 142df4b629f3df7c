import { randomUUID } from 'node:crypto';
import { context, SpanKind, SpanStatusCode, trace, type Attributes, type Span, type Tracer } from '@opentelemetry/api';
import type { CallOptions, EventOf, Session, SessionEvent } from '../../index';
import { attributesOf, payloadsOf } from './attributes';

interface Settings {
  tracer: Tracer;
  capturePayloads: boolean;
  agent: string | undefined;
}

interface OpenCall {
  span: Span;
  /** A span ends once the caller has its answer and the engine has said how it was served, in either order. */
  answeredAt?: number;
  described?: boolean;
}

/** One session's spans. */
export class SessionTrace {
  private parent = context.active();
  private readonly calls = new Map<string, OpenCall>();
  private readonly speculations = new Map<string, Span>();
  private readonly shared: Attributes;
  private ended = false;

  constructor(
    private readonly session: Session,
    private readonly settings: Settings,
  ) {
    this.shared = { 'gen_ai.conversation.id': session.id, 'gen_ai.agent.name': settings.agent };
  }

  get finished() {
    return this.ended && !this.speculations.size;
  }

  enter(): Session {
    this.parent = context.active();
    return this.session;
  }

  /** The span is active while the handler runs, so that the handler's own spans nest in it. */
  async call(tool: string, args: unknown, options: CallOptions = {}) {
    const session = this.enter();
    const callId = options.callId ?? randomUUID();
    const own = { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': tool, 'gen_ai.tool.call.id': callId };
    const attributes = { ...this.shared, ...own };
    const span = this.settings.tracer.startSpan(`execute_tool ${tool}`, { kind: SpanKind.INTERNAL, attributes });
    const call: OpenCall = { span };
    this.calls.set(callId, call);
    try {
      return await context.with(trace.setSpan(this.parent, span), () =>
        session.call(tool, args, { ...options, callId }),
      );
    } catch (error) {
      // The message is left out: it has not been through redaction.
      span.setStatus({ code: SpanStatusCode.ERROR });
      span.setAttribute('error.type', error instanceof Error ? error.name : '_OTHER');
      // A refused call has no events to wait for.
      call.described = true;
      throw error;
    } finally {
      call.answeredAt = performance.now();
      if (call.described || this.ended) this.endCall(callId);
    }
  }

  on(event: SessionEvent) {
    if (event.type === 'session.ended') {
      this.ended = true;
      for (const callId of this.calls.keys()) this.endCall(callId);
    } else if (event.type === 'call.started' || event.type === 'call.ended') {
      const call = this.calls.get(event.callId);
      this.describe(call?.span, event);
      if (!call || event.type === 'call.started') return;
      call.described = true;
      this.endCall(event.callId);
    } else if (event.type === 'speculation.launched') this.launch(event);
    else if (event.type === 'speculation.committed' || event.type === 'speculation.discarded') this.settle(event);
  }

  private describe(span: Span | undefined, event: SessionEvent) {
    span?.setAttributes({ ...attributesOf(event), ...(this.settings.capturePayloads && payloadsOf(event)) });
  }

  private endCall(callId: string) {
    const call = this.calls.get(callId);
    if (call?.answeredAt === undefined) return;
    call.span.end(call.answeredAt);
    this.calls.delete(callId);
  }

  /** It has no `gen_ai.operation.name`, so that a backend that counts tool calls does not count a hit twice. */
  private launch(event: EventOf<'speculation.launched'>) {
    const options = { kind: SpanKind.PRODUCER, attributes: this.shared, startTime: event.at };
    const name = event.kind === 'tool' ? `speculate_tool ${event.tool}` : 'speculate_model';
    const span = this.settings.tracer.startSpan(name, options, this.parent);
    this.describe(span, event);
    this.speculations.set(event.speculationId, span);
  }

  private settle(event: EventOf<'speculation.committed' | 'speculation.discarded'>) {
    const span = this.speculations.get(event.speculationId);
    if (!span) return;
    const taker = event.type === 'speculation.committed' ? this.calls.get(event.takenBy)?.span : undefined;
    if (taker) {
      span.addLink({ context: taker.spanContext() });
      taker.addLink({ context: span.spanContext() });
    }
    this.describe(span, event);
    span.end(event.at);
    this.speculations.delete(event.speculationId);
  }
}
