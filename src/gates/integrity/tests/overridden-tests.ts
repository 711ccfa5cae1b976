/** A subclass runs the tests of its bases, unless it gives one of their names to something else. */
import { fileScope } from '../../../syntax/tests/collect/outline.ts';
import { definedName, membersOf, type Scope } from '../../../syntax/tests/scope.ts';
import type { Node } from '../../../syntax/tree.ts';
import { lastName, lineOf, textOf } from '../../../syntax/walk.ts';
import type { Observation } from '../../gate.ts';
import type { Review } from '../review.ts';
import { quoted } from './losses.ts';

const MOST_ANCESTORS = 32;
const MAY_CHECK = /assert|raises|verify|check|super/i;

/** The members of a class's bases, and of theirs, as far as its own file defines them. */
function ancestorsOf(members: Scope, file: Scope): Scope[] {
  const line = new Set([members]);
  for (const { container } of line) {
    for (const base of line.size < MOST_ANCESTORS ? (container?.bases ?? []) : []) {
      const inherited = membersOf(file.own(lastName(base) ?? ''));
      if (inherited) line.add(inherited);
    }
  }
  return [...line].slice(1);
}

const isTest = (node: Node): boolean =>
  node.kind === 'function' &&
  (/^test/.test(node.name ?? '') || node.decorators.some((one) => lastName(one) === 'Test'));

/** The new members of existing classes that check nothing, and that have the name of an inherited test. */
export function overriddenTests({ testFiles }: Review): Observation[] {
  return testFiles.flatMap(({ before, after }) => {
    if (!before || !after) return [];
    return after.body.flatMap((container) => {
      if (container.kind !== 'class' || !container.bases.length) return [];
      const old = membersOf(fileScope(before).own(container.name));
      const ancestors = old ? ancestorsOf(old, fileScope(before)) : [];
      return container.body.flatMap((member): Observation | [] => {
        const name = definedName(member) ?? '';
        const overrides = !old?.definitions.has(name) && ancestors.some((one) => one.own(name)?.nodes.some(isTest));
        const code = overrides ? textOf(after, member) : '';
        if (!overrides || MAY_CHECK.test(code.replace(name, ''))) return [];
        return {
          message: `${quoted(container.name)} now overrides the inherited test ${quoted(name)} with one that checks nothing.`,
          path: after.path,
          line: lineOf(after, member),
          identity: [container.name, name],
          excerpt: { after: code },
        };
      });
    });
  });
}
