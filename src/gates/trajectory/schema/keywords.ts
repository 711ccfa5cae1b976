import { isRecord } from '../../../json.ts';
import { memoised } from '../../../memo.ts';

export type Schema = Record<string, unknown>;

const TYPES = new Map<string, (value: unknown) => boolean>([
  ['string', (value) => typeof value === 'string'],
  ['number', (value) => typeof value === 'number'],
  ['integer', Number.isInteger],
  ['boolean', (value) => typeof value === 'boolean'],
  ['array', Array.isArray],
  ['object', isRecord],
  ['null', (value) => value === null],
]);

/** Gemini's schemas spell types in capitals. A type that JSON Schema lacks constrains nothing. */
const typesOf = memoised(({ type }: Schema): string[] => {
  const names = [type].flat().map((name) => (typeof name === 'string' ? name.toLowerCase() : ''));
  return names.every((name) => TYPES.has(name)) ? [...new Set(names)] : [];
});

/** Equal JSON values have equal keys, whatever the order of their members. */
const keyOf = (value: unknown): string =>
  JSON.stringify(value, (_, member: unknown) =>
    isRecord(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member,
  );

const allowedValuesOf = memoised((schema: Schema) => {
  const values = 'const' in schema ? [schema.const] : schema.enum;
  return Array.isArray(values) ? new Set(values.map(keyOf)) : undefined;
});

/** A fault that shows without looking inside `value` or at other schemas. */
export function ownFault(value: unknown, schema: Schema): string | undefined {
  const types = typesOf(schema);
  if (types.length && !types.some((name) => TYPES.get(name)?.(value))) return `must be of type ${types.join(' or ')}`;
  if (allowedValuesOf(schema)?.has(keyOf(value)) === false) return 'is not one of the values allowed';
  if (typeof value === 'number') return numberFault(value, schema);
  if (typeof value === 'string' && ('minLength' in schema || 'maxLength' in schema)) {
    return rangeFault([...value].length, schema.minLength, schema.maxLength, ' characters long');
  }
  if (!Array.isArray(value)) return undefined;
  if (schema.uniqueItems === true && new Set(value.map(keyOf)).size < value.length) return 'has an item twice';
  return rangeFault(value.length, schema.minItems, schema.maxItems, ' items long');
}

function numberFault(value: number, schema: Schema): string | undefined {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = schema;
  if (typeof above === 'number' && value <= above) return `must be more than ${above}`;
  if (typeof below === 'number' && value >= below) return `must be less than ${below}`;
  // Division leaves a remainder in binary, as in 0.07 / 0.01.
  const times = typeof multipleOf === 'number' ? value / multipleOf : 0;
  if (Math.abs(times - Math.round(times)) > 1e-6) return `must be a multiple of ${String(multipleOf)}`;
  return rangeFault(value, minimum, maximum, '');
}

function rangeFault(size: number, least: unknown, most: unknown, unit: string): string | undefined {
  if (typeof least === 'number' && size < least) return `must be at least ${least}${unit}`;
  return typeof most === 'number' && size > most ? `must be at most ${most}${unit}` : undefined;
}
