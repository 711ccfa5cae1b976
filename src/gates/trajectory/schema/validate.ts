import { isRecord } from '../../../json.ts';
import { memoised } from '../../../memo.ts';
import { compilePattern, type Pattern, Unmatchable } from '../../../pattern.ts';
import { ownFault, type Schema } from './keywords.ts';

// A run's own schemas are untrusted, so they are interpreted within these bounds, never compiled as Ajv would.
const DEPTH = 64;
const CHECKS = 2_000;
const CHECKS_A_VALUE = 20;
const STEPS_A_CHECK = 50;

/** The schema nests, refers to itself or branches past the bounds, or has a pattern that cannot be run safely. */
export class TooIntricate extends Error {}

interface Place {
  root: Schema;
  /** As a message names the value, such as `items[2].price`. */
  path: string;
  depth: number;
  /** Shared by the whole of one call's check. */
  progress: { checksLeft: number; skipped: boolean };
}

type Fault = Promise<string | undefined>;

/** The first way in which `args` break a JSON Schema, in words that name the argument and never its value. */
export async function faultIn(args: unknown, schema: Schema): Fault {
  // Each value takes at least two characters, so large arguments are never refused for their size alone.
  const progress = { checksLeft: CHECKS + (CHECKS_A_VALUE * JSON.stringify(args).length) / 2, skipped: false };
  const fault = await check(args, schema, { root: schema, path: '', depth: 0, progress });
  if (!fault && progress.skipped) throw new TooIntricate();
  return fault;
}

function spend({ depth, progress }: Place, checks: number): void {
  progress.checksLeft -= checks;
  if (depth > DEPTH || progress.checksLeft < 0) throw new TooIntricate();
}

const patternsOf = memoised((_root: Schema) => new Map<string, Pattern | undefined>());
const patternedMembersOf = memoised(({ patternProperties }: Schema) =>
  isRecord(patternProperties) ? Object.entries(patternProperties) : [],
);

const at = ({ path }: Place, fault: string) => `${path ? `\`${path}\`` : 'the call'} ${fault}`;
const within = (place: Place, key: string): Place => ({ ...place, path: place.path ? `${place.path}.${key}` : key });
const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

async function check(value: unknown, schema: unknown, outer: Place): Fault {
  const place = { ...outer, depth: outer.depth + 1 };
  spend(place, 1);
  if (schema === false) return at(place, 'is not allowed');
  if (!isRecord(schema) || (value === null && schema.nullable === true)) return undefined;
  spend(place, listed(schema.required).length + listed(schema.allOf).length);
  const fault = ownFault(value, schema);
  if (fault) return at(place, fault);
  if (typeof value === 'string' && typeof schema.pattern === 'string' && !matches(schema.pattern, value, place)) {
    return at(place, 'does not match its pattern');
  }
  return (
    (isRecord(value) ? await checkMembers(value, schema, place) : undefined) ??
    (Array.isArray(value) ? await checkItems(value, schema, place) : undefined) ??
    checkCombinations(value, schema, place)
  );
}

/** A pattern that cannot be run is passed over, so that the rest of the schema is still checked. */
function matches(source: string, text: string, place: Place): boolean {
  spend(place, 1 + text.length);
  const patterns = patternsOf(place.root);
  if (!patterns.has(source)) patterns.set(source, compiled(source));
  const pattern = patterns.get(source);
  place.progress.skipped ||= !pattern;
  return pattern?.(text, (steps) => spend(place, steps / STEPS_A_CHECK)) ?? true;
}

/** JSON Schema asks for Unicode patterns, but many schemas escape more than those allow. */
function compiled(source: string): Pattern | undefined {
  for (const flags of ['u', '']) {
    try {
      return compilePattern(source, flags);
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof Unmatchable)) throw error;
    }
  }
  return undefined;
}

async function checkMembers(value: Schema, schema: Schema, place: Place): Fault {
  const missing = listed(schema.required).find((key) => typeof key === 'string' && !Object.hasOwn(value, key));
  if (typeof missing === 'string') return at(within(place, missing), 'is required and missing');
  const properties = isRecord(schema.properties) ? schema.properties : {};
  for (const [key, member] of Object.entries(value)) {
    const schemas = Object.hasOwn(properties, key) ? [properties[key]] : [];
    for (const [pattern, its] of patternedMembersOf(schema)) if (matches(pattern, key, place)) schemas.push(its);
    const fault = await checkAll(member, schemas.length ? schemas : [schema.additionalProperties], within(place, key));
    if (fault) return fault;
  }
  return undefined;
}

async function checkItems(items: unknown[], schema: Schema, place: Place): Fault {
  const leading = listed(schema.prefixItems ?? schema.items);
  const rest = Array.isArray(schema.items) ? schema.additionalItems : schema.items;
  for (const [index, item] of items.entries()) {
    const fault = await check(item, leading[index] ?? rest, { ...place, path: `${place.path}[${index}]` });
    if (fault) return fault;
  }
  return undefined;
}

async function checkAll(value: unknown, schemas: unknown[], place: Place): Fault {
  for (const schema of schemas) {
    const fault = await check(value, schema, place);
    if (fault) return fault;
  }
  return undefined;
}

async function checkCombinations(value: unknown, schema: Schema, place: Place): Fault {
  const fits = async (choice: unknown) => !(await check(value, choice, place));
  // `oneOf` is read as `anyOf`: tools' schemas use it loosely, and overlapping choices are no fault of the agent.
  for (const choices of [listed(schema.anyOf), listed(schema.oneOf)]) {
    let fitting = !choices.length;
    for (const choice of choices) fitting ||= await fits(choice);
    if (!fitting) return at(place, 'has none of the forms allowed');
  }
  if (schema.not !== undefined && (await fits(schema.not))) return at(place, 'has a form that is not allowed');
  const branch = schema.if === undefined ? [] : [(await fits(schema.if)) ? schema.then : schema.else];
  const referred = typeof schema.$ref === 'string' ? [resolve(schema.$ref, place.root)] : [];
  return checkAll(value, listed(schema.allOf).concat(branch, referred), place);
}

/** Follows a JSON Pointer within the schema. Nothing is ever fetched. */
function resolve(reference: string, root: Schema): unknown {
  const [document, ...tokens] = reference.split('/', DEPTH);
  let target: unknown = document === '#' ? root : undefined;
  for (const token of tokens) {
    const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
    target = typeof target === 'object' && target ? Object.getOwnPropertyDescriptor(target, key)?.value : undefined;
  }
  if (target === undefined) throw new TooIntricate();
  return target;
}
