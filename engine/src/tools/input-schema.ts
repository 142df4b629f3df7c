import { Ajv, type Options } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type { JsonArgs } from '../json';
import type { StandardSchema, Tool } from '../tool';

type InputSchema = Tool['inputSchema'];
export type Validator = (args: JsonArgs) => boolean | Promise<boolean>;

const isStandard = (schema: NonNullable<InputSchema>): schema is StandardSchema => '~standard' in schema;

export function jsonSchemaOf(schema: InputSchema): Record<string, unknown> | undefined {
  if (!schema || !isStandard(schema)) return schema ?? undefined;
  try {
    return schema['~standard'].jsonSchema?.input({ target: 'draft-07' });
  } catch {
    // It has a type that JSON Schema cannot express, such as a date. It can still validate.
    return undefined;
  }
}

/** Tool schemas carry vendors' keywords and formats, which are annotations here. */
const LENIENT: Options = { strict: false, validateFormats: false, validateSchema: false, meta: false, logger: false };

function ajvFor({ $schema }: Record<string, unknown>): Ajv {
  const dialect = typeof $schema === 'string' ? $schema : '';
  if (/draft-0\d/.test(dialect)) return new Ajv(LENIENT);
  return dialect.includes('2019') ? new Ajv2019(LENIENT) : new Ajv2020(LENIENT);
}

function compile(schema: InputSchema): Validator {
  if (!schema) return () => true;
  if (!isStandard(schema)) return ajvFor(schema).compile({ ...schema, $async: false });
  return (args) => {
    const verdict = schema['~standard'].validate(args);
    return verdict instanceof Promise
      ? verdict.then(
          ({ issues }) => !issues,
          () => false,
        )
      : !verdict.issues;
  };
}

/** Compiles on first use. A schema that cannot be compiled or run accepts nothing. */
export function validatorOf(schema: InputSchema): Validator {
  let validate: Validator | undefined;
  return (args) => {
    try {
      return (validate ??= compile(schema))(args);
    } catch {
      validate ??= () => false;
      return false;
    }
  };
}
