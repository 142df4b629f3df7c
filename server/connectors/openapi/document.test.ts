import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { requestOf } from '../http/request';
import { readOpenApi } from './document';

const DOCUMENT = `
openapi: 3.0.3
servers: [{ url: 'https://{region}.example.com/v2', variables: { region: { default: eu } } }]
paths:
  /parts/{id}:
    parameters: [{ $ref: '#/components/parameters/Id' }]
    get:
      summary: 查询物料
      parameters:
        - { name: fields, in: query, explode: false, schema: { type: array, items: { type: string } } }
        - { name: filter, in: query, style: deepObject, schema: { type: object } }
        - { name: Authorization, in: header, required: true, schema: { type: string } }
    put:
      operationId: parts/replace
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Part' } } } }
    post:
      operationId: upload
      requestBody: { content: { multipart/form-data: {} } }
    delete:
      operationId: drop
      parameters: [{ $ref: 'other.yaml#/Why' }]
components:
  parameters:
    Id: { name: id, in: path, schema: { type: integer, minimum: 0, exclusiveMinimum: true } }
  schemas:
    Part:
      type: object
      required: [id, made]
      properties:
        id: { type: integer }
        made: { type: string, readOnly: true }
        note: { type: string, nullable: true }
        parts: { type: array, items: { $ref: '#/components/schemas/Part' } }
`;

const { url, operations, skipped } = readOpenApi(DOCUMENT);

it('makes a tool of each operation, and says why not of the others', () => {
  expect(operations.map(({ name }) => name)).toEqual(['get_parts_id', 'parts_replace']);
  expect(skipped).toEqual([
    { name: 'upload', reason: 'its body is multipart/form-data' },
    { name: 'drop', reason: 'it refers to other.yaml#/Why, outside the document' },
  ]);
});

it("follows each parameter's style", () => {
  expect(requestOf(url!, operations[0], { id: 7, fields: ['a', 'b'], filter: { site: 'x' } }).url.href).toBe(
    'https://eu.example.com/v2/parts/7?fields=a%2Cb&filter%5Bsite%5D=x',
  );
  expect(requestOf(url!, operations[1], { id: 7, body_id: 8 }).body).toBe('{"id":8}');
});

it('gives schemas that stand alone, in plain JSON Schema', () => {
  expect(Object.fromEntries(operations[1].parameters.map(({ name, schema }) => [name, schema]))).toEqual({
    id: { type: 'integer', minimum: 0, exclusiveMinimum: 0 },
    body_id: { type: 'integer' },
    note: { type: ['string', 'null'] },
    parts: { type: 'array', items: {} },
  });
});

it('reads JSON, and a file saved on Windows, alike', () => {
  for (const text of [JSON.stringify(parse(DOCUMENT)), `\uFEFF${DOCUMENT.replaceAll('\n', '\r\n')}`]) {
    expect(readOpenApi(text).operations).toEqual(operations);
  }
});

it.each([
  ['swagger: "2.0"', 'Swagger 2'],
  ['hello', 'not an OpenAPI 3 document'],
  ['openapi: 3.1.0\npaths: [', 'line 2'],
])('says what is wrong with %j', (text, cause) => expect(() => readOpenApi(text)).toThrow(cause));
