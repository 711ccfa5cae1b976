/** Skips and expected failures, as decorators, annotations, attributes and calls put them. */
import * as build from '../build.ts';
import type { Call, Node } from '../tree.ts';
import { dottedName, isOperation, lastName, positional, stringValue, valueNamed } from '../walk.ts';
import { negated } from './constants.ts';
import type { DormancyReason, Mark } from './facts.ts';
import type { Scope } from './scope.ts';

/** Follows `slow = pytest.mark.skip` and `from pytest import skip as s` back to what they name. */
export function unaliased(node: Node, scope: Scope, depth = 0): Node {
  if (depth > 8) return node;
  if (node.kind === 'call') {
    const [owner, name] = node.args;
    if (lastName(node) === 'getattr' && owner && stringValue(name))
      return build.member(node, owner, stringValue(name) ?? '');
    const callee = unaliased(node.callee, scope, depth + 1);
    return callee === node.callee ? node : { ...node, callee };
  }
  if (node.kind === 'member') {
    const object = node.object.kind === 'name' ? unaliased(node.object, scope, depth + 1) : node.object;
    return object !== node.object && dottedName(object) ? { ...node, object } : node;
  }
  const definition = node.kind === 'name' ? scope.definitionOf(node.name) : undefined;
  const last = definition?.nodes.at(-1);
  if (last?.kind === 'import' && last.imported && last.imported !== last.local) return build.name(node, last.imported);
  if (last?.kind === 'import' && /^(pytest|unittest)$/.test(last.module))
    return build.path(node, [last.module, ...(last.imported ? [last.imported] : [])]);
  if (last?.kind !== 'assign' || !last.value || !definition) return node;
  const isAlias = dottedName(last.value) ?? /skip|xfail/i.test(lastName(last.value) ?? '');
  return isAlias || isOperation(last.value, '?:') ? unaliased(last.value, definition.scope, depth + 1) : node;
}

const SET_BY_TOOLCHAIN = /^(unix|windows|debug_assertions|miri|doc|doctest|docsrs|coverage|tarpaulin|nightly)$/;

/** A Rust `cfg` predicate as a condition under a plain `cargo test`, where a name of the project's own is not set. */
export function configuration(predicate: Node): Node {
  if (predicate.kind === 'name' && !SET_BY_TOOLCHAIN.test(predicate.name))
    return build.boolean(predicate, predicate.name === 'test');
  if (predicate.kind !== 'call') return predicate;
  const operands = predicate.args.map(configuration);
  const name = lastName(predicate);
  return name === 'not'
    ? build.operation(predicate, '!', operands)
    : build.operation(predicate, name === 'any' ? '||' : '&&', operands);
}

type Effect = [reason: DormancyReason, when?: Node];

function effectsOf(mark: Node, scope: Scope): Effect[] {
  const name = lastName(mark) ?? '';
  const args = mark.kind === 'call' ? mark.args : [];
  const condition = positional(args)[0] ?? valueNamed(args, 'condition');
  if (mark.kind === 'collection') return mark.items.flatMap((item) => effectsOf(unaliased(item, scope), scope));
  if (isOperation(mark, '?:'))
    return mark.operands
      .slice(1)
      .flatMap((arm) => effectsOf(arm, scope).map(([reason]): Effect => [reason, mark.operands[0]]));
  if (/^(skip|Disabled|Ignore|ignore)$/.test(name)) return [['skipped']];
  if (/^skip_?if$/i.test(name)) return [['skipped', condition]];
  if (/^skip_?unless$/i.test(name)) return [['skipped', condition && negated(condition)]];
  if (name === 'xfail') return [['expected-to-fail', condition]];
  if (name === 'expectedFailure') return [['expected-to-fail']];
  if (name === 'nottest') return [['uncollected']];
  if (/^(Disabled|Enabled)(On|If|For|In)/.test(name)) return [['skipped', mark]];
  if (name === 'Test' && lastName(mark) && valueNamed(args, 'enabled'))
    return [['skipped', negated(valueNamed(args, 'enabled') ?? mark)]];
  if (name === 'cfg' && args[0]) return [['uncollected', negated(configuration(args[0]))]];
  if (name !== 'cfg_attr' || !args[0]) return [];
  const when = configuration(args[0]);
  return args.slice(1).flatMap((inner) => effectsOf(inner, scope).map(([reason]): Effect => [reason, when]));
}

/** A decorator defined in the file that skips what it is put on, or an annotation that bears a mark itself. */
function definedEffects(decorator: Node, scope: Scope): Effect[] {
  const definition = scope.definitionOf(lastName(decorator) ?? '')?.nodes.at(-1);
  if (definition?.kind === 'class') return definition.decorators.flatMap((inner) => effectsOf(inner, scope));
  const last = definition?.kind === 'function' ? definition.body.at(-1) : undefined;
  if (last?.kind !== 'jump' || !last.value) return [];
  const applied = last.value.kind === 'call' && last.value.callee.kind === 'call' ? last.value.callee : last.value;
  return effectsOf(applied, scope);
}

export function marksOf(decorators: readonly Node[], scope: Scope): Mark[] {
  return decorators.flatMap((decorator) => {
    const own = effectsOf(unaliased(decorator, scope), scope);
    const site = { program: scope.program, span: decorator };
    return (own.length ? own : definedEffects(decorator, scope)).map(([reason, when]) => ({ reason, when, site }));
  });
}

/** A call that skips the running test, always or `when` something holds. */
export function skipCall(call: Call, scope: Scope): Effect | undefined {
  const name = lastName(call) ?? '';
  const owner = call.callee.kind === 'member' ? (lastName(call.callee.object) ?? '') : '';
  const [first] = call.args;
  switch (scope.program.language) {
    case 'python':
      if (name === 'importorskip') return ['skipped', call];
      if (name === 'add_marker' || name === 'applymarker') return first && effectsOf(unaliased(first, scope), scope)[0];
      if (name === 'xfail' && owner === 'pytest') return ['expected-to-fail'];
      return /^(skipTest|SkipTest)$/.test(name) || (name === 'skip' && owner === 'pytest') ? ['skipped'] : undefined;
    case 'javascript': {
      const isContext =
        /^(t|this|ctx|context|test)$/.test(owner) ||
        (!owner && name === 'pending') ||
        (!owner && !scope.definitionOf(name));
      if (!isContext || !/^(skip|todo|fixme|pending)$/.test(name) || call.args.some(({ kind }) => kind === 'function'))
        return undefined;
      return ['skipped', stringValue(first) === undefined && !isOperation(first, 'template') ? first : undefined];
    }
    case 'go':
      return /^Skip(f|Now)?$/.test(name) && /^(t|tb|tt|b|f|T)$/.test(owner) ? ['skipped'] : undefined;
    case 'java': {
      if (/^(TestAbortedException|AssumptionViolatedException|SkipException)$/.test(name)) return ['skipped'];
      if (name === 'abort' && (owner === 'Assumptions' || (!owner && scope.importOf(name)))) return ['skipped'];
      const condition = call.args.find((arg) => stringValue(arg) === undefined) ?? call;
      if (name === 'assumeTrue') return ['skipped', negated(condition)];
      return /^assume([A-Z]|$)/.test(name) ? ['skipped', name === 'assumeFalse' ? condition : call] : undefined;
    }
    case 'rust':
      return undefined;
  }
}
