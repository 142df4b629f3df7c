import pino from 'pino';

/** JSON lines on stderr, since stdout belongs to a command's output and to MCP. */
export const log = pino(
  { level: 'warn', base: undefined, timestamp: pino.stdTimeFunctions.isoTime },
  // Pino's own destination throws on a full disk.
  { write: (line) => console.error(line.trimEnd()) },
);
