import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv, type ValidateFunction } from 'ajv';
import { isRecord } from '../../../src/json.ts';

type Json = Record<string, unknown>;
type Content = { content?: { 'application/json'?: { schema: Json } } };

interface Description {
  operationId: string;
  parameters?: { name: string; in: string; required?: boolean; schema: Json }[];
  requestBody?: Content;
  responses: Record<string, Content | undefined>;
}

const file = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
const github = JSON.parse(readFileSync(file, 'utf8')) as { paths: Record<string, Record<string, Description>> };
const options = { strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } };
const [exact, coercing] = [new Ajv(options), new Ajv({ ...options, coerceTypes: true })];

/** A part of the description with its references written out, as JSON Schema. */
function resolved(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(resolved);
  if (!isRecord(value)) return value;
  if (typeof value.$ref === 'string') {
    const path = value.$ref.split('/').slice(1);
    return resolved(path.reduce<unknown>((parent, key) => (parent as Json)[key], github));
  }
  const { nullable, example, examples, ...rest } = value;
  const schema = Object.fromEntries(Object.entries(rest).map(([key, member]) => [key, resolved(member)]));
  return nullable ? { anyOf: [schema, { type: 'null' }] } : schema;
}

/** `given`, with a dummy for each member that the schema requires and it lacks. */
function completed(schema: Json, given: unknown): unknown {
  const [variant] = (schema.anyOf ?? schema.oneOf ?? schema.allOf ?? []) as Json[];
  if (given === null) return null;
  if (variant) return completed(variant, given);
  if (schema.type === 'array') return ((given ?? []) as unknown[]).map((item) => completed(schema.items as Json, item));
  if (schema.properties) {
    const [properties, members] = [schema.properties as Record<string, Json>, (given ?? {}) as Json];
    const names = new Set([...((schema.required ?? []) as string[]), ...Object.keys(members)]);
    return Object.fromEntries(
      Array.from(names, (name) => {
        if (!properties[name]) throw new Error(`GitHub sends no ${name} in a ${String(schema.title)}`);
        return [name, completed(properties[name], members[name])];
      }),
    );
  }
  const dummies: Json = { string: 'x', integer: 1, number: 1, boolean: false, object: {} };
  return given ?? (schema.enum as unknown[] | undefined)?.[0] ?? dummies[schema.type as string] ?? null;
}

/** One operation of GitHub's REST API. Its methods throw where a message departs from the description. */
export class Operation {
  readonly id: string;
  readonly #method: string;
  readonly #path: RegExp;
  readonly #raw: Description;
  readonly #validators = new Map<string, ValidateFunction>();
  #written?: Description;

  constructor(method: string, path: string, description: Description) {
    this.id = description.operationId;
    this.#method = method.toUpperCase();
    this.#path = new RegExp(`^${path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`);
    this.#raw = description;
  }

  get #description(): Description {
    return (this.#written ??= resolved(this.#raw) as Description);
  }

  matches(method: string, url: URL): boolean {
    return method === this.#method && this.#path.test(url.pathname);
  }

  /** The request's parameters and body, as one object. */
  read(url: URL, body: string): Json {
    const { parameters = [], requestBody } = this.#description;
    const inPath = Object.entries(this.#path.exec(url.pathname)!.groups!);
    const given = Object.fromEntries([...inPath.map(([k, v]) => [k, decodeURIComponent(v)]), ...url.searchParams]);
    const properties = Object.fromEntries(
      parameters.map(({ name, schema }) => [name, schema.oneOf ? { anyOf: schema.oneOf } : schema]),
    );
    this.#check('parameters', coercing, { properties, additionalProperties: false }, given);
    const schema = requestBody?.content?.['application/json']?.schema;
    const sent = JSON.parse(body || '{}');
    this.#check('body', exact, { ...schema, ...(!schema?.anyOf && { additionalProperties: false }) }, sent);
    return { ...given, ...sent };
  }

  /** The whole reply that has these members. */
  reply(status: number, members: unknown): unknown {
    const response = this.#description.responses[status];
    if (!response) throw new Error(`${this.id} never answers ${status}`);
    const schema = response.content?.['application/json']?.schema;
    if (!schema) return undefined;
    const reply = completed(schema, members);
    this.#check(`reply ${status}`, exact, schema, reply);
    return reply;
  }

  #check(part: string, ajv: Ajv, schema: Json, value: unknown): void {
    const validate = this.#validators.get(part) ?? ajv.compile(schema);
    this.#validators.set(part, validate);
    if (!validate(value)) throw new Error(`${this.id}, ${part}: ${ajv.errorsText(validate.errors)}`);
  }
}

export function operations(ids: string[]): Operation[] {
  return Object.entries(github.paths).flatMap(([path, methods]) =>
    Object.entries(methods)
      .filter(([, { operationId }]) => ids.includes(operationId))
      .map(([method, description]) => new Operation(method, path, description)),
  );
}
