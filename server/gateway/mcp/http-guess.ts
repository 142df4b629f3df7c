import { lowerCased } from '../../connectors/http/network';
import { isOverload, refusalBy, type Endpoint } from '../../connectors/mcp/endpoint';
import {
  cancellation,
  isRequest,
  isResponse,
  isStateless,
  serialise,
  type Reply,
  type Request,
} from '../../connectors/mcp/message';
import { mirroredHeaders } from './mirrored-headers';
import { promptRefusal, type PromptGate } from './prompt-gate';
import { readAnswer } from './read-answer';
import type { GuessSender } from './relayed-call';

const TELL_TIMEOUT_MS = 10_000;

/** Sends a message that needs no answer. */
export function tell(endpoint: Endpoint, headers: Record<string, string>, body: string) {
  const all = { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  endpoint
    .request({ method: 'POST', headers: all, body, signal: AbortSignal.timeout(TELL_TIMEOUT_MS) })
    .then((answer) => answer.body.dump())
    .catch(() => {});
}

/** Makes a speculative call. Whatever the server asks on its stream is refused, and `onAsked` is told. */
function guessOverHttp(
  endpoint: Endpoint,
  request: Request,
  options: { headers: Record<string, string>; signal: AbortSignal; onAsked(): void },
) {
  const { headers, signal } = options;
  return new Promise<Reply>((resolve, reject) => {
    const hangUp = new AbortController();
    const giveUp = (reason: Error) => {
      reject(reason);
      hangUp.abort();
      if (!isStateless(request)) tell(endpoint, headers, cancellation(request.id));
    };
    const cancel = () => giveUp(signal.reason as Error);
    signal.addEventListener('abort', cancel);

    function onMessage(reply: Reply) {
      const { message } = reply;
      if (isResponse(message) && message.id === request.id) {
        signal.removeEventListener('abort', cancel);
        resolve(reply);
      } else if (isRequest(message) && message.method === 'ping') {
        tell(endpoint, headers, serialise({ id: message.id, result: {} }));
      } else if (isRequest(message)) {
        tell(endpoint, headers, promptRefusal(message));
        options.onAsked();
        giveUp(new Error('The tool asked for input.'));
      }
    }

    endpoint
      .request({ method: 'POST', headers, body: serialise(request), signal: hangUp.signal })
      .then(async (answer) => {
        if (isOverload(answer.statusCode)) reject(refusalBy(answer.statusCode, answer.headers['retry-after']));
        await readAnswer(answer, { onMessage });
        throw new Error(`The MCP server answered ${answer.statusCode}, with no result.`);
      })
      .catch(reject)
      .finally(() => signal.removeEventListener('abort', cancel));
  });
}

/** `lasting` are the headers that the client sends with every call. */
export const guessSender =
  (endpoint: Endpoint, gate: PromptGate, lasting: Record<string, string>, prefix: string): GuessSender =>
  (guess, { name, inputSchema }, context) => {
    const headers = {
      ...lasting,
      ...(isStateless(guess) && mirroredHeaders(guess, inputSchema)),
      ...lowerCased(context.headers),
    };
    const onAsked = () => void gate.prompting.add(prefix + name);
    return gate.guess(prefix + name, context.signal, (signal) =>
      guessOverHttp(endpoint, guess, { headers, signal, onAsked }),
    );
  };
