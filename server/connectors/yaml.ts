import { messageOf } from '@forerun/engine/events';
import { parse } from 'yaml';
import { ServerError } from '../errors';

/** Reads YAML, and so JSON too. An error names the line. */
export function parseYaml(text: string, what: string): unknown {
  try {
    // The built-in parser is a hundred times faster on a large document.
    return JSON.parse(text);
  } catch {
    try {
      return parse(text, { merge: true, maxAliasCount: 10_000, logLevel: 'error' });
    } catch (error) {
      // The lines that the parser quotes could hold a password.
      const cause = messageOf(error).split(':\n')[0];
      throw new ServerError('BAD_REQUEST', `${what} is neither JSON nor YAML: ${cause}.`);
    }
  }
}
