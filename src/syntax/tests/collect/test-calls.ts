/** JavaScript declares tests by calling `it`, `test` and `describe`. */
import * as build from '../../build.ts';
import type { Call, Loop, Node, Routine } from '../../tree.ts';
import { contains, dottedName, isOperation, lastName, stringValue, valueNamed } from '../../walk.ts';
import { negated, truthOf } from '../constants.ts';
import type { DormancyReason, Mark } from '../facts.ts';
import { unaliased } from '../marks.ts';
import { Scope } from '../scope.ts';
import { tableOf, templateRows } from '../tables.ts';

export interface TestCall {
  kind: 'test' | 'suite';
  title: string;
  routine: Routine;
  marks: Mark[];
  isFocused: boolean;
  table?: Loop;
}

type Declared = Omit<TestCall, 'title' | 'routine' | 'table'> & { rows?: Node };

const DECLARER = /^([xf]?)(?:(it|test|specify)|describe|suite|context)(?:$|(?=[A-Z_]))/;
const QUALIFIER = /^(t|tap|tt|Deno|QUnit|vitest|jest|mocha|global|globalThis)$/;
const MODIFIER =
  /^(skip|todo|fixme|only|fails?|failing|each|for|skipIf|todoIf|runIf|if|concurrent|sequential|serial|parallel|shuffle|describe|test|it)$/;

function modified(
  declared: Declared,
  name: string,
  argument: Node | undefined,
  mark: (reason: DormancyReason, when?: Node) => Mark,
): Declared {
  const adding = (added: Mark) => ({ ...declared, marks: [...declared.marks, added] });
  if (/^(skip|todo|fixme)$/.test(name)) return adding(mark('skipped'));
  if (/^fail/.test(name)) return adding(mark('expected-to-fail'));
  if (/^(skipIf|todoIf)$/.test(name)) return adding(mark('skipped', argument));
  if (/^(runIf|if)$/.test(name) && argument) return adding(mark('skipped', negated(argument)));
  if (name === 'only') return { ...declared, isFocused: true };
  if (name === 'describe') return { ...declared, kind: 'suite' };
  return name === 'each' || name === 'for' ? { ...declared, rows: argument } : declared;
}

function declaredBy(callee: Node, scope: Scope, at: Node): Declared | undefined {
  const mark = (reason: DormancyReason, when?: Node): Mark => ({
    reason,
    when,
    site: { program: scope.program, span: at },
  });
  if (isOperation(callee, '?:')) {
    const [test, ...arms] = callee.operands;
    const [then, otherwise] = arms.map((arm) => declaredBy(arm, scope, at));
    const either = then ?? otherwise;
    if (!test || !either) return undefined;
    const runs = (arm?: Declared) => arm !== undefined && !arm.marks.length;
    const when = runs(then) ? negated(test) : runs(otherwise) ? test : undefined;
    return { ...either, marks: runs(then) && runs(otherwise) ? [] : [mark('skipped', when)] };
  }
  if (callee.kind === 'name') {
    const meant = unaliased(callee, scope);
    if (meant.kind !== 'name') return declaredBy(meant, new Scope(scope.program), at);
    const [whole, prefix, isTest] = DECLARER.exec(meant.name) ?? DECLARER.exec(callee.name) ?? [];
    if (!whole) return undefined;
    const marks = prefix === 'x' || isStub(callee.name, scope) ? [mark('skipped')] : [];
    return { kind: isTest ? 'test' : 'suite', marks, isFocused: prefix === 'f' };
  }
  const member = callee.kind === 'call' ? callee.callee : callee;
  if (member.kind !== 'member')
    return callee.kind === 'call' && member.kind === 'name' ? declaredBy(member, scope, at) : undefined;
  if (QUALIFIER.test(dottedName(member.object) ?? '')) {
    const isBare = DECLARER.test(member.name);
    const declared = declaredBy(build.name(member, isBare ? member.name : 'test'), scope, at);
    return isBare
      ? declared
      : declared && /^(skip|todo|only)$/.test(member.name)
        ? modified(declared, member.name, undefined, mark)
        : undefined;
  }
  const declared = MODIFIER.test(member.name) ? declaredBy(member.object, scope, at) : undefined;
  return declared && modified(declared, member.name, callee.kind === 'call' ? callee.args[0] : undefined, mark);
}

/** `const it = () => {}` and the like: a function of the file's own that calls nothing. */
function isStub(name: string, scope: Scope): boolean {
  const definition = scope.definitionOf(name)?.nodes.at(-1);
  const routine = definition?.kind === 'assign' ? definition.value : definition;
  return routine?.kind === 'function' && !contains(routine.body, ({ kind }) => kind === 'call');
}

function optionMarks(options: Node | undefined, scope: Scope): Mark[] {
  const written = options?.kind === 'name' ? scope.definitionOf(options.name)?.nodes.at(-1) : options;
  const record = written?.kind === 'assign' ? written.value : written;
  if (record?.kind !== 'collection' || !options) return [];
  return ['skip', 'todo', 'ignore', 'fails', 'expectFailure'].flatMap((option) => {
    const when = valueNamed(record.items, option);
    const reason = /fail/i.test(option) ? 'expected-to-fail' : 'skipped';
    return when ? [{ reason, when, site: { program: scope.program, span: options } }] : [];
  });
}

/** `each` spreads a row over the parameters, unless there is one that takes the row apart itself. */
function tableFor(rows: Node, routine: Routine): Loop {
  const [first] = routine.params;
  const target = first?.kind === 'collection' ? first : build.collection(routine, routine.params);
  return tableOf(target, templateRows(rows));
}

export function testCall(call: Call, scope: Scope): TestCall | undefined {
  const [title, second] = call.args;
  const last =
    call.args.findLast(({ kind }) => kind === 'function') ?? (call.args.length > 1 ? call.args.at(-1) : undefined);
  if (!title || !last || last.kind === 'literal') return undefined;
  const declared = declaredBy(call.callee, scope, call.callee);
  if (!declared) return undefined;
  const isStandard =
    /^([xf]?(it|test|describe)|specify)$/.test(lastName(call.callee) ?? '') || call.callee.kind !== 'name';
  if (last.kind !== 'function' && !isStandard) return undefined;
  // A test may be given as `it('title', check)` or as `it('title', make(1))`.
  const body = [last.kind === 'call' ? last : build.call(last, last, [])];
  const routine: Routine =
    last.kind === 'function'
      ? last
      : { kind: 'function', start: last.start, end: last.end, params: [], decorators: [], isAsync: false, body };
  const only = second?.kind === 'collection' ? valueNamed(second.items, 'only') : undefined;
  return {
    kind: declared.kind,
    title: stringValue(title) ?? (title === last ? '' : scope.program.text.slice(title.start, title.end)),
    routine,
    marks: [...declared.marks, ...optionMarks(second === last ? undefined : second, scope)],
    isFocused: declared.isFocused || (only !== undefined && truthOf(only) !== false),
    table: declared.rows && tableFor(declared.rows, routine),
  };
}

/** Whether a function declares tests of its own, as against subtests of one that it is handed. */
export const declaresSuite = ({ body }: Routine, scope: Scope): boolean =>
  scope.program.language === 'javascript' &&
  body.some((node) =>
    node.kind === 'unchanged'
      ? node.name === undefined
      : node.kind === 'call' && !/^(t|tt)\./.test(dottedName(node.callee) ?? '') && testCall(node, scope) !== undefined,
  );
