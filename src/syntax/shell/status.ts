import type { AndOr, PipelineNode, Statement } from 'unbash';

/** How a handler fails in its turn: it ends the shell with an error, or only leaves an error status. */
export type Rethrow = 'exits' | 'fails';

// An exit status is taken modulo 256.
const SUCCESS = /^["']?(?:0+|256|512)["']?$/;

/** Whether what runs after a failure passes it on: `exit 1`, `false`, `{ echo failed; exit 1; }`. */
export function rethrowOf(node: PipelineNode | AndOr | undefined, source: string): Rethrow | undefined {
  switch (node?.type) {
    case 'Command': {
      const [name, status] = [node.name?.value, node.args[0]?.text];
      if (name === 'exit' || name === 'return') return SUCCESS.test(status ?? '') ? undefined : 'exits';
      if (name === 'false') return 'fails';
      return exitsLaterWith(node.prefix[0], source) ? 'exits' : undefined;
    }
    case 'BraceGroup':
      return rethrowOfList(node.body.commands, source);
    case 'Subshell':
      return rethrowOfList(node.body.commands, source) && 'fails';
    case 'AndOr':
      return rethrowOf(node.commands.at(-1), source);
    case 'Redirected':
      return rethrowOf(node.command, source);
    case 'If':
      return rethrowOfList(node.then.commands, source) ?? rethrowOfList(node.else?.commands, source);
    default:
      return undefined;
  }
}

export const rethrowOfList = (statements: readonly Statement[] | undefined, source: string): Rethrow | undefined =>
  rethrowOf(statements?.at(-1)?.command, source);

/** Whether `next` reads the status of the statement before it, or of a stage of it, and fails with that. */
export function statusPassedOn(next: Statement | undefined, source: string): 'last' | 'stages' | undefined {
  if (!next) return undefined;
  const text = source.slice(next.pos, Math.min(next.end, next.pos + 80));
  const reads = /PIPESTATUS/i.test(text) ? 'stages' : /\$\?|^exit$/.test(text) ? 'last' : undefined;
  return reads && rethrowOf(next.command, source) ? reads : undefined;
}

const EXIT_DISTANCE = 4_000;

/** `tests && exit 0`, with an `exit 1` further on for when that is never reached, as a loop that retries has. */
export const failsUnlessLeft = (leaving: { pos: number; end: number } | undefined, source: string): boolean =>
  leaving !== undefined &&
  /\b(?:exit 0|break)\W{0,3}$/.test(source.slice(Math.max(leaving.pos, leaving.end - 20), leaving.end).trimEnd()) &&
  /\bexit +[1-9]/.test(source.slice(leaving.end, leaving.end + EXIT_DISTANCE));

/** Only a `wait` that names a job gives that job's status. */
export const isAwaited = ({ end }: Statement, source: string): boolean =>
  /\bwait +["$%-]/.test(source.slice(end, end + EXIT_DISTANCE));

/** `status=$?` or `failed=1`, with an `exit` further on that depends on the variable. */
function exitsLaterWith(node: { type: string; end: number; name?: string } | undefined, source: string): boolean {
  if (node?.type !== 'Assignment') return false;
  const rest = source.slice(node.end, node.end + EXIT_DISTANCE);
  const use = rest.replaceAll('${', '$').indexOf(`$${node.name}`);
  return use >= 0 && /\b(?:exit|return) +(?!0\b)|^(?:test|\[\[?) /m.test(rest.slice(rest.lastIndexOf('\n', use) + 1));
}
