import { AegisError } from './errors.ts';
import { grouped } from './text.ts';

interface SchemaFault {
  instancePath: string;
  keyword: string;
  message?: string;
  params: Record<string, unknown>;
}

/** A validator that scripts/generate.mjs precompiled from schemas/. */
export interface Validator<Valid> {
  (value: unknown): value is Valid;
  errors?: SchemaFault[] | null;
}

/** Returns `value` typed, or throws an error that names the file, the field and the fix. */
export function conform<Valid>(validate: Validator<Valid>, value: unknown, source: string): Valid {
  if (validate(value)) return value;
  throw new AegisError(`${source}: ${describeFault(validate)}`);
}

/** Why `validate` refused the value that it last saw. */
export function describeFault(validate: Validator<unknown>): string {
  const [fault] = validate.errors ?? [];
  if (!fault) return 'does not match its schema.';
  const { instancePath, keyword, message, params } = fault;
  const field = instancePath
    .replace(/\/(\d+)(?=\/|$)/g, '[$1]')
    .replaceAll('/', '.')
    .replace(/^\./, '');
  const member = (name: unknown) => `${field ? `${field}.` : ''}${String(name)}`;
  const subject = field || 'the top level';
  switch (keyword) {
    case 'required':
      return `${member(params.missingProperty)} is missing. Add it.`;
    case 'additionalProperties':
      return `${member(params.additionalProperty)} is not a known key. Correct its spelling or remove it.`;
    case 'enum':
      return `${subject} must be one of ${(params.allowedValues as unknown[]).filter(Boolean).join(', ')}.`;
    case 'type':
      return `${subject} must be of type ${[params.type]
        .flat()
        .filter((type) => type !== 'null')
        .join(' or ')}.`;
    case 'maxItems':
      return `${subject} is over the limit of ${grouped(params.limit as number)} entries.`;
    default:
      return `${subject} ${message}.`;
  }
}
