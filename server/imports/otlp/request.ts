import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { isRecord, messageOf } from '@forerun/engine/events';
import { countJsonValues } from '../../http/body';
import { inflated } from '../bytes/text';
import { readOtlp } from '../formats/otel';
import { type Fields } from '../formats/values';
import { LIMITS } from '../limits';
import { Logs } from '../logs';
import { BadLog } from '../problems';
import { countMessages, decodeRequest } from './protobuf';

export type Encoding = 'json' | 'protobuf';

function parse(bytes: Buffer, encoding: Encoding): Fields {
  try {
    if ((encoding === 'json' ? countJsonValues(bytes) : countMessages(bytes)) > LIMITS.otlpValues) {
      throw new BadLog(
        `A request may hold at most ${LIMITS.otlpValues.toLocaleString('en')} values.`,
        'PAYLOAD_TOO_LARGE',
      );
    }
    const request: unknown = encoding === 'json' ? JSON.parse(new TextDecoder().decode(bytes)) : decodeRequest(bytes);
    if (isRecord(request) && (Array.isArray(request.resourceSpans) || !Object.keys(request).length)) return request;
  } catch (error) {
    if (error instanceof BadLog) throw error;
    throw new BadLog(
      encoding === 'json' ? 'The body is not valid JSON.' : `The body is not valid protobuf: ${messageOf(error)}`,
    );
  }
  throw new BadLog('The body has no "resourceSpans".');
}

/** Reads one OTLP/HTTP export. A bad span is rejected alone. */
export async function readExport(body: Uint8Array, encoding: Encoding) {
  const request = parse(await buffer(inflated(Readable.from([body]), LIMITS.otlpBytes)), encoding);
  const logs = new Logs();
  const rejected: string[] = [];
  readOtlp(request, logs, (cause) => rejected.push(cause));
  return { logs, rejectedSpans: rejected.length, errorMessage: rejected[0] };
}
