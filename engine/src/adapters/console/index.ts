import { hostname } from 'node:os';
import type { Engine } from '../../index';
import { openLink, type ConsoleLink } from './link';

export type { ConsoleLink } from './link';
export type { LinkedTool, Orders, Presence, Receipt } from './protocol';

export interface ConsoleOptions {
  /** The console's address, such as `http://127.0.0.1:3000`. */
  url: string | URL;
  /** A key with the `link` scope. It decides the project. */
  apiKey: string;
  /** Names this process in the console. The host's name by default. */
  name?: string;
  /** How much of unsent events to keep while the console is down. 16 MB by default. */
  maxBufferedBytes?: number;
  /** Called once an outage, and for each refused batch. By default it emits a process warning. */
  onError?: (error: Error) => void;
}

const warn = (error: Error) => process.emitWarning(`Console link: ${error.message}`, 'ForerunWarning');

/** Links an in-process engine to the console: `forerunConsole({ url, apiKey }).connect(engine)`. */
export function forerunConsole(options: ConsoleOptions): { connect(engine: Engine): ConsoleLink } {
  const { name = hostname(), maxBufferedBytes = 16 * 2 ** 20, onError = warn } = options;
  const url = URL.parse(String(options.url));
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new TypeError(`url must be the console's http or https address, not "${String(options.url)}"`);
  }
  const apiKey = (options.apiKey as string | undefined)?.trim();
  if (!apiKey) throw new TypeError('apiKey is missing. Create a key with the "link" scope on the Access screen.');
  return { connect: (engine) => openLink(engine, { url, apiKey, name, maxBufferedBytes, onError }) };
}
