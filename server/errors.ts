export const STATUS_OF = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  PRECONDITION_FAILED: 412,
  PAYLOAD_TOO_LARGE: 413,
  UNSUPPORTED_MEDIA_TYPE: 415,
  TOO_MANY_REQUESTS: 429,
  SERVICE_UNAVAILABLE: 503,
} as const;

/** A refusal whose message is meant for the user. It keeps its code across threads. */
export class ServerError extends Error {
  override readonly name = 'ServerError';

  constructor(
    readonly code: keyof typeof STATUS_OF,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The error as a refusal, if it is one of ours or the engine's. Anything else is a fault. */
export function refusalOf(error: unknown): ServerError | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error.name === 'ServerError') return error as ServerError;
  if (error.name === 'ForerunError') return new ServerError('BAD_REQUEST', error.message);
  return undefined;
}
