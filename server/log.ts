import pino from 'pino';

/** JSON lines on stderr, since stdout belongs to a command's output and to MCP. */
export const log = pino(
  { level: 'warn', base: undefined, timestamp: pino.stdTimeFunctions.isoTime },
  // A log on a full disk must not end the process.
  { write: (line) => console.error(line.trimEnd()) },
);
