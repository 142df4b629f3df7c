import { z } from 'zod';
import { ServerError } from '../errors';
import { readEnv, type Env } from '../settings';
import type { Endpoint } from './agent/agent';

const variables = {
  FORERUN_DEMO_MODEL_URL: z
    .url({ protocol: /^https?$/, error: 'expected an address such as http://host/v1' })
    .optional(),
  FORERUN_DEMO_MODEL: z.string().optional(),
  FORERUN_DEMO_MODEL_KEY: z.string().optional(),
};

export function endpointOf(env: Env): Endpoint | undefined {
  const {
    FORERUN_DEMO_MODEL_URL: url,
    FORERUN_DEMO_MODEL: name,
    FORERUN_DEMO_MODEL_KEY: apiKey,
  } = readEnv(variables, env);
  if (url && name) return { url, name, apiKey };
  if (!url && !name) return undefined;
  throw new ServerError('BAD_REQUEST', 'Set FORERUN_DEMO_MODEL_URL and FORERUN_DEMO_MODEL together, or neither.');
}
