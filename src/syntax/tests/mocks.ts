import { memoised } from '../../memo.ts';
import type { Call, Container, Node, Program, Routine } from '../tree.ts';
import { contains, dottedName, isOperation, lastName, stringValue, valueNamed, walk } from '../walk.ts';
import { isConstant } from './constants.ts';
import type { Scope } from './scope.ts';

const MODULE_MOCK = /(^|\.)((jest|vi)\.(mock|doMock|unstable_mockModule)|mock\.module)$/;
const PATCH = /(^|\.)(patch(\.object)?|setattr|sinon\.(stub|replace)|sandbox\.stub|mock\.method|replaceProperty)$/;
const STAND_IN = /^(mock|Mock|MagicMock|AsyncMock|create_autospec|SimpleNamespace|createStubInstance|stub|fn)$/;

const givesConstant = (item: Node) =>
  item.kind === 'pair' &&
  isOperation(item.value, 'lambda') &&
  item.value.operands.length > 0 &&
  item.value.operands.every(isConstant);

/** A mock, or an object written out with nothing but methods that give constants. */
export const makesStandIn = (term: Node): boolean =>
  term.kind === 'collection'
    ? term.items.length > 0 && term.items.every(givesConstant)
    : term.kind === 'call' && STAND_IN.test(lastName(term) ?? '');

const cansAnswers = memoised(({ text }: Program) =>
  /\bmock(Return|Resolved|Rejected|Implementation)|\b(return_value|side_effect)\b/.test(text),
);

/** What `vi.fn(real)` or `Mock(wraps=real)` passes its calls on to, in a file that gives no mock an answer of its own. */
export function spiedOn(call: Call, program: Program): Node | undefined {
  if (!makesStandIn(call)) return undefined;
  const real = lastName(call) === 'fn' ? call.args[0] : valueNamed(call.args, 'wraps');
  return dottedName(real) && !cansAnswers(program) ? real : undefined;
}

const withoutExtension = (module: string) => module.replace(/\.[cm]?[jt]sx?$/, '');

/** A factory that keeps the real module replaces only the exports that it names. */
function mockedExports({ args: [path, factory] }: Call, scope: Scope): string[] {
  const module = stringValue(path?.kind === 'call' ? path.args[0] : path);
  if (module === undefined || (factory?.kind === 'collection' && valueNamed(factory.items, 'spy'))) return [];
  const names: string[] = [];
  if (factory && contains([factory], (node) => /Actual$|^importOriginal$/.test(lastName(node) ?? ''))) {
    walk([factory], (node) => node.kind !== 'pair' || !names.push(stringValue(node.key) ?? ''));
    return names;
  }
  for (const [local, [origin]] of scope.root().definitions) {
    if (origin?.kind === 'import' && withoutExtension(origin.module) === withoutExtension(module))
      names.push(origin.imported ?? local);
  }
  return names;
}

/** The names that a call replaces with stand-ins. A spy that calls through replaces nothing. */
export function mockedBy(call: Call, scope: Scope): string[] {
  const { callee, args } = call;
  const path = dottedName(callee) ?? '';
  if (MODULE_MOCK.test(path)) return mockedExports(call, scope);
  if (PATCH.test(path) && !valueNamed(args, 'wraps') && !(path.endsWith('method') && args.length < 3)) {
    const name = stringValue(args[0]) ?? stringValue(args[1]);
    return name && /^[\w.]+$/.test(name) ? name.split('.').slice(-1) : [];
  }
  if (callee.kind !== 'member' || callee.object.kind !== 'call') return [];
  const inner = callee.object;
  if (lastName(inner) === 'spyOn' && /^mock(Return|Resolved|Implementation)/.test(callee.name))
    return [stringValue(inner.args[1]) ?? ''];
  if (!/^(when|given)$/.test(lastName(inner) ?? '')) return [];
  if (!/^(then|will)(Return|Answer)$/.test(callee.name))
    return inner.callee.kind === 'member' && lastName(inner.callee.object) === 'doReturn' ? [callee.name] : [];
  const [stubbed] = inner.args;
  const returned = stubbed?.kind === 'function' ? stubbed.body[0] : undefined;
  return [lastName(returned?.kind === 'jump' ? returned.value : stubbed) ?? ''];
}

/** The methods of a subclass, named or not, that do nothing but return a number or a text. */
export function cannedOverrides({ name, bases, body }: Container): Routine[] {
  const isCanned = ([only, ...rest]: Node[]) =>
    !rest.length &&
    only?.kind === 'jump' &&
    only.value?.kind === 'literal' &&
    /^(number|string)$/.test(only.value.type);
  const methods = !name || bases.length ? body.filter((member) => member.kind === 'function') : [];
  return methods.filter((method) => isCanned(method.body));
}
