import { z } from 'zod';
import { SELF } from '../../connectors/mcp/connector';
import { MAX_NAME_LENGTH } from '../caller';
import {
  callSchema,
  changeSchema,
  errorSchema,
  observationSchema,
  openedSchema,
  resultSchema,
  toolListSchema,
} from './schemas';

function json(schema: z.ZodType) {
  const { $schema: _dialect, ...jsonSchema } = z.toJSONSchema(schema, { io: 'input' });
  return { 'application/json': { schema: jsonSchema } };
}

const label = (name: string, place: string, description: string) => ({
  name,
  in: place,
  description,
  required: place === 'path',
  schema: { type: 'string', maxLength: MAX_NAME_LENGTH },
});

const user = label('X-Forerun-User', 'header', 'The end user. Send the same one with every request of a session.');
const agent = label('X-Forerun-Agent', 'header', "Which model and prompt. By default the key's name.");
const inSession = [label('id', 'path', 'From openSession.'), user];

function operation(
  operationId: string,
  summary: string,
  shape: { takes?: z.ZodType; gives?: z.ZodType; status: number; parameters?: object[] },
) {
  const { takes, gives, status, parameters } = shape;
  return {
    operationId,
    summary,
    parameters,
    requestBody: takes && { required: true, content: json(takes) },
    responses: {
      [status]: { description: 'Done.', content: gives && json(gives) },
      default: { description: 'Refused, or failed at the upstream (502).', content: json(errorSchema) },
    },
  };
}

/** Made from the schemas that check the requests. */
export const openApiDocument = () => ({
  openapi: '3.1.0',
  info: {
    title: 'Forerun gateway',
    version: SELF.version,
    description: "Calls a project's tools, running the likely reads early.",
  },
  servers: [{ url: '/' }],
  security: [{ key: [] }],
  components: {
    securitySchemes: { key: { type: 'http', scheme: 'bearer', description: 'An API key with the gateway scope.' } },
  },
  paths: {
    '/v1/tools': { get: operation('listTools', 'List the tools', { gives: toolListSchema, status: 200 }) },
    '/v1/sessions': {
      post: operation('openSession', 'Open a session for one conversation', {
        gives: openedSchema,
        status: 201,
        parameters: [user, agent],
      }),
    },
    '/v1/sessions/{id}/observe': {
      post: operation('observe', 'Report what the user or the model said', {
        takes: observationSchema,
        status: 204,
        parameters: inSession,
      }),
    },
    '/v1/sessions/{id}/call': {
      post: operation('call', 'Call a tool', {
        takes: callSchema,
        gives: resultSchema,
        status: 200,
        parameters: inSession,
      }),
    },
    '/v1/sessions/{id}': {
      delete: operation('endSession', 'End a session, and learn from it', { status: 204, parameters: inSession }),
    },
    '/v1/changes': {
      post: operation('announceChange', 'Say that data changed outside Forerun', { takes: changeSchema, status: 204 }),
    },
  },
});
