import { ServerError } from '../errors';

/** A part of a file that was left out, and why. */
export interface Problem {
  file: string;
  line: number;
  cause: string;
}

export const describeProblem = ({ file, line, cause }: Problem) => `${file}:${line}: ${cause}`;

/** The input is at fault, and the message says how. */
export class BadLog extends ServerError {
  constructor(message: string, code: ServerError['code'] = 'BAD_REQUEST') {
    super(code, message);
  }
}

/** Takes the cause for which a part of a record was left out. */
export type Reject = (cause: string) => void;

/** Why a record could not be read. An error that is no fault of the input is thrown again. */
export function causeOf(error: unknown): string {
  if (error instanceof BadLog) return error.message;
  if (error instanceof RangeError) return 'a value in it nests too deeply';
  throw error;
}
