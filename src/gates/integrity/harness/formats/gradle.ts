const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|[{};\n]|[^{};\n"'/]+|\//g;
const STANDARD_TASK = /(?:^|\.)test(?:\.|$)|\(['"]test['"]|withType[(<]Test\b|^val test by/;
const OTHER_TASK = /[(<, ]Test(?:::class|\.class)?[)>]/;

interface Block {
  /** `test`, or the head of another task's block. */
  task?: string;
  isConditional: boolean;
  /** `onlyIf`, whose statement is the block's value. */
  label: string;
}

/**
 * The statements about each task that runs tests, without the task's name. Groovy and Kotlin are read only as far as
 * their braces, strings and comments, and what is under an `if` is left out.
 */
export function testTasksIn(text: string): Map<string, string[]> {
  const statements: { task: string; text: string }[] = [];
  const blocks: Block[] = [];
  let pending = '';
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    if (!/^[{};\n]$/.test(token) || (token === '\n' && /[,(] ?$/.test(pending.slice(-2)))) {
      pending += token;
      continue;
    }
    const [head, outer] = [pending.trim(), blocks.at(-1)];
    pending = '';
    if (token === '{') {
      blocks.push({
        task: outer?.task ?? (STANDARD_TASK.test(head) ? 'test' : OTHER_TASK.test(head) ? head : undefined),
        isConditional: outer?.isConditional || /^(?:if|else|sourceSets)\b(?! ?\(true\))/.test(head),
        label: head.endsWith('onlyIf') ? 'onlyIf ' : '',
      });
      continue;
    }
    const own = outer?.task ? head : /^(?:tasks\.)?test\.(.*)/.exec(head)?.[1];
    if (own && !outer?.isConditional)
      statements.push({ task: outer?.task ?? 'test', text: (outer?.label ?? '') + own });
    if (token === '}') blocks.pop();
  }
  return new Map(
    [...Map.groupBy(statements, ({ task }) => task)].map(([task, own]) => [task, own.map(({ text }) => text)]),
  );
}

/** The strings that some statements pass to any of `methods`. */
export const stringsGivenTo = (statements: readonly string[], ...methods: string[]): string[] =>
  statements
    .filter((statement) => methods.includes(/^(?:\w+\.)*(\w+)/.exec(statement)?.[1] ?? ''))
    .flatMap((statement) => [...statement.matchAll(/['"]([^'"]+)['"]/g)].map(([, text = '']) => text));
