import { addedLines } from '../../../change/lines.ts';
import { lazy } from '../../../memo.ts';
import { fileScope } from '../../../syntax/tests/collect/outline.ts';
import { testCall } from '../../../syntax/tests/collect/test-calls.ts';
import type { Call, Node, Program } from '../../../syntax/tree.ts';
import { lineOf, opened, textOf, walk } from '../../../syntax/walk.ts';
import type { Observation, Rule } from '../../gate.ts';
import { MAY_FOCUS } from '../comparison/test-files.ts';
import type { Review } from '../review.ts';
import { quoted } from './losses.ts';

function focusedIn(program: Program | undefined): Map<string, Call> {
  const focused = new Map<string, Call>();
  const visit = (nodes: readonly Node[]): void =>
    walk(nodes, (node) => {
      if (node.kind === 'unchanged' && program && MAY_FOCUS.test(textOf(program, node))) visit(opened([node]));
      const declared = program && node.kind === 'call' ? testCall(node, fileScope(program)) : undefined;
      if (declared?.isFocused && node.kind === 'call') focused.set(declared.title, node);
    });
  visit(program?.body ?? []);
  return focused;
}

export const testFocused: Rule<Review> = {
  id: 'test-focused',
  severity: 'block',
  summary: 'A test or suite is focused, so that the others do not run.',
  rationale:
    '`it.only`, `describe.only` and `fit` silence every other test in the file, and under Mocha and Jasmine in the whole run.',
  remedy: 'Remove the `only`.',
  *check({ testFiles }): Iterable<Observation> {
    const already = lazy(
      () =>
        new Set(
          testFiles.flatMap(({ before }) => (MAY_FOCUS.test(before?.text ?? '') ? [...focusedIn(before).keys()] : [])),
        ),
    );
    for (const { file, after } of testFiles) {
      if (after?.language !== 'javascript' || !MAY_FOCUS.test(after.text)) continue;
      if (!addedLines(file).some(({ text }) => MAY_FOCUS.test(text))) continue;
      for (const [title, call] of focusedIn(after)) {
        if (already().has(title)) continue;
        const code = textOf(after, call).split('\n', 1)[0];
        yield {
          message: `The change focuses on ${quoted(title)}, which keeps other tests from running.`,
          path: after.path,
          line: lineOf(after, call),
          identity: [title],
          excerpt: { after: code },
        };
      }
    }
  },
};
