import { randomUUID } from 'node:crypto';
import { isRequest, messagesOf, metaOf, rewrite, withId, type Id, type Message } from '../../connectors/mcp/message';
import { dataLines, openStream, sendJson, write } from '../respond';
import type { Bytes } from '../stdio/pipe';
import type { Visit } from './visit';

/** Revision 2026-07-28 gives some errors an HTTP status. */
const STATUS_OF: Record<number, number> = { [-32601]: 404, [-32020]: 400, [-32021]: 400, [-32022]: 400 };

/** A POST on its way to a server on stdio, and the response that waits for its replies. */
export class Exchange {
  readonly line: string;
  readonly parsed: { messages: Message[]; single?: Message };
  readonly awaited: Set<unknown>;
  readonly progressToken: unknown;
  readonly #renamed: [ours: string, theirs: unknown][] = [];

  constructor(
    readonly visit: Visit,
    private readonly headers?: Record<string, string>,
  ) {
    // A line break in JSON is only white space, but on stdio it would end the message.
    this.line = visit.text.replace(/[\r\n]/g, ' ');
    this.parsed = visit;
    if (visit.isStateless && visit.request) {
      // Stateless clients share a process, and may well choose the same ids.
      this.line = rewrite(this.line, (message) => {
        const meta = metaOf(message);
        message.id = this.#rename(visit.request?.id);
        if (meta.progressToken !== undefined)
          meta.progressToken = this.#rename(metaOf(visit.request ?? {}).progressToken);
      });
      this.parsed = messagesOf(this.line);
    }
    this.awaited = new Set(this.parsed.messages.filter(isRequest).map(({ id }) => id));
    this.progressToken = metaOf(this.parsed.single ?? {}).progressToken;
  }

  /** Sends something that comes before the last reply. */
  emit(line: Bytes) {
    const { outgoing } = this.visit;
    if (!outgoing.headersSent) openStream(outgoing, this.headers);
    write(outgoing, dataLines(this.#restored(line).toString()));
  }

  /** Sends a reply, or with none, stops waiting for it. */
  settle(id: Id, reply?: { line: Bytes; error: Message['error'] }) {
    const { c, outgoing, single, isStateless } = this.visit;
    this.awaited.delete(id);
    if (reply && single && !outgoing.headersSent) {
      const status = (isStateless && STATUS_OF[reply.error?.code ?? 0]) || 200;
      return void sendJson(c, status, this.#restored(reply.line), reply.error ? undefined : this.headers);
    }
    if (reply) this.emit(reply.line);
    else if (!outgoing.headersSent) openStream(outgoing);
    if (!this.awaited.size) outgoing.end();
  }

  #rename(theirs: unknown) {
    const ours = randomUUID();
    this.#renamed.push([ours, theirs]);
    return ours;
  }

  #restored(line: Bytes) {
    return this.#renamed.reduce<Bytes>((rest, [ours, theirs]) => withId(rest.toString(), ours, theirs), line);
  }
}
