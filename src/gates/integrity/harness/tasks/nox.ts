import { quoteWords } from '../../../../syntax/shell/command.ts';
import { parseSource } from '../../../../syntax/parse.ts';
import type { Node, Routine } from '../../../../syntax/tree.ts';
import { childrenOf, contains, lastName, positional, stringValue, valueNamed } from '../../../../syntax/walk.ts';
import { folderOf, type Project, Unreadable } from '../project.ts';
import type { Step, TaskRunner } from './task.ts';

export const nox: TaskRunner = {
  programs: ['nox'],
  files: ['noxfile.py'],

  async tasksIn(path, project) {
    const sessions = await sessionsIn(path, project);
    return sessions.map(nameOfSession).map((name) => ({ name, command: quoteWords(['nox', '-s', name]) }));
  },

  async stepsOf({ args, cwd, project }) {
    const path = await project.find(cwd, ['noxfile.py']);
    if (!path) return undefined;
    const asksByName = args.some((arg) => /^(?:-[se]|--sessions?)$/.test(arg)) && !args.join().includes('$');
    const isAsked = (name: string) =>
      args.some((arg) => arg === name || arg.replace(/[-(]/, ' ').startsWith(`${name} `));
    const sessions = (await sessionsIn(path, project)).filter(
      (session) => !asksByName || isAsked(nameOfSession(session)),
    );
    return sessions.length ? sessions.flatMap(({ body }) => stepsIn(body, path)) : undefined;
  },
};

async function sessionsIn(path: string, project: Project): Promise<Routine[]> {
  const program = await parseSource(path, (await project.read(path)) ?? '');
  if (!program || program.errorAt !== undefined) throw new Unreadable(path, 'it does not parse');
  return program.body
    .filter((node) => node.kind === 'function')
    .filter(({ decorators }) => decorators.some((decorator) => lastName(decorator) === 'session'));
}

function nameOfSession({ name = '', decorators }: Routine): string {
  const given = decorators.flatMap((decorator) => (decorator.kind === 'call' ? decorator.args : []));
  return stringValue(valueNamed(given, 'name')) ?? name;
}

function stepsIn(statements: readonly Node[], path: string, mask?: string): Step[] {
  const end = statements.findIndex(
    (node) => node.kind === 'jump' || (node.kind === 'call' && lastName(node) === 'skip'),
  );
  return (end < 0 ? statements : statements.slice(0, end)).flatMap((node): Step[] => {
    if (node.kind === 'try') {
      const fails = (inner: Node) => (inner.kind === 'jump' && inner.jump === 'throw') || lastName(inner) === 'error';
      const caught = node.handlers.length && !contains(node.handlers, fails) ? 'an `except`' : mask;
      return stepsIn(node.body, path, caught).concat(stepsIn(node.cleanup, path, mask));
    }
    if (node.kind === 'if') return stepsIn(node.then, path, mask).concat(stepsIn(node.otherwise, path, mask));
    if (node.kind !== 'call' || lastName(node) !== 'run') return stepsIn(childrenOf(node), path, mask);
    const codes = valueNamed(node.args, 'success_codes');
    const allowsFailure =
      codes && (codes.kind === 'call' || contains([codes], (code) => code.kind === 'literal' && code.value === '1'));
    const script = quoteWords(positional(node.args).flatMap((arg) => stringValue(arg) ?? []));
    return [{ path, cwd: folderOf(path), script, mask: allowsFailure ? '`success_codes`' : mask }];
  });
}
