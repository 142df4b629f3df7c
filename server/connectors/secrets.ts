import { z } from 'zod';
import { originOf, urlSchema } from './address';
import { UpstreamError } from './connector';

const originSchema = urlSchema(
  ['http:', 'https:', 'postgres:', 'postgresql:'],
  (url) => (url.pathname.length > 1 || url.search !== '') && 'an origin is a scheme, a host and a port, with no path',
).transform(originOf);

export const secretsSchema = z.record(
  z.string().min(1).max(64),
  z.strictObject({
    env: z.string().regex(/^[A-Z_]\w*$/i, 'give the name of an environment variable, not its value'),
    origins: z.array(originSchema).min(1),
  }),
);

/** Shorter values would blank ordinary words and numbers. */
const MIN_HIDDEN_LENGTH = 6;

/** The config file's secrets. A value leaves here only for an origin that the file binds it to. */
export class Secrets {
  readonly #declared: Map<string, { env: string; origins: string[]; value: string | undefined }>;
  readonly #spellings: string[];

  constructor(declared: z.output<typeof secretsSchema> = {}, env: Record<string, string | undefined> = process.env) {
    this.#declared = new Map(
      Object.entries(declared).map(([name, secret]) => [name, { ...secret, value: env[secret.env] }]),
    );
    const spellings = [...this.#declared.values()].flatMap(({ value = '' }) =>
      value.length < MIN_HIDDEN_LENGTH ? [] : [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)],
    );
    this.#spellings = [...new Set(spellings)];
  }

  list() {
    return [...this.#declared].map(([name, { origins, value }]) => ({ name, origins, isSet: Boolean(value) }));
  }

  valueFor(name: string, address: string): string {
    const secret = this.#declared.get(name);
    if (!secret) throw new UpstreamError(`The config file declares no secret "${name}".`);
    if (!secret.origins.includes(originOf(address))) {
      throw new UpstreamError(
        `The secret "${name}" may go to ${secret.origins.join(', ')}, not to ${originOf(address)}.`,
      );
    }
    if (!secret.value) throw new UpstreamError(`The secret "${name}" needs the environment variable ${secret.env}.`);
    return secret.value;
  }

  /** Blanks the secrets that an upstream has echoed, before its words are shown or stored. */
  hide = (text: string): string => this.#spellings.reduce((rest, value) => rest.replaceAll(value, '[secret]'), text);

  hideIn = (value: unknown): unknown => {
    if (typeof value === 'string') return this.hide(value);
    if (!this.#spellings.length || typeof value !== 'object') return value;
    const text = JSON.stringify(value);
    const hidden = this.hide(text);
    return hidden === text ? value : hidden;
  };
}
