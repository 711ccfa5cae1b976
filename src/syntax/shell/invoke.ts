import type { Assignment, Command as CommandNode, ParsedScript, Redirection } from 'unbash';
import { gathered } from '../../group.ts';
import { type Command, type Expansion, type FailureFate, programOf } from './command.ts';
import { knownOutput } from './output.ts';
import { resolvePath } from './paths.ts';
import { applyBuiltin, applySettings, type Context, fateIn, inSubshell, variableIn } from './shell.ts';
import { type Expander, expandParts, expandWord } from './words.ts';
import { wrappedBy } from './wrappers.ts';

/** The commands found so far, and the way into a script that one of them holds. */
export interface Listing {
  commands: Command[];
  /** The commands in each function's body. */
  functions: Map<string, readonly Command[]>;
  listScript(script: string | ParsedScript, context: Context, dialect?: 'posix' | 'windows'): void;
  afford(characters: number): boolean;
}

export function expanderFor(context: Context, listing: Listing, fate: FailureFate = 'substitution'): Expander {
  return {
    afford: listing.afford,
    variable: (name) => variableIn(context.shell, name),
    substitute(script) {
      const start = listing.commands.length;
      listing.listScript(script, { ...inSubshell(context, fate), redirects: [], pipedFrom: [], input: undefined });
      const sources = listing.commands.slice(start);
      const printer = sources.at(-1);
      return { sources, output: printer && knownOutput(printer) };
    },
  };
}

export function withRedirects(nodes: readonly Redirection[], context: Context, listing: Listing): Context {
  if (!nodes.length) return context;
  const expander = expanderFor(context, listing);
  const redirects = [...context.redirects];
  const expansions: Expansion[] = [];
  let { input } = context;
  for (const node of nodes) {
    const expansion =
      node.type === 'HereDoc'
        ? node.body.parts && expandParts(node.body.parts, expander, true)
        : node.target && expandWord(node.target, expander, true);
    if (expansion) expansions.push(expansion);
    const values = expansion?.values ?? [];
    if (node.type === 'Redirect') {
      const mode = node.operator.endsWith('>>') ? 'append' : node.operator.includes('>') ? 'write' : 'read';
      const paths = node.operator.endsWith('&') ? values.filter((value) => !/^\d*-?$/.test(value)) : values;
      for (const path of paths) redirects.push({ mode, path });
    } else {
      input = values[0] ?? (node.type === 'HereDoc' ? node.body.text : '');
    }
  }
  return { ...context, redirects, input, substituted: withSources(context, expansions) };
}

const withSources = ({ substituted }: Context, expansions: readonly Expansion[]) =>
  substituted.concat(gathered(expansions, ({ sources }) => sources));

export function listCommand(node: CommandNode, outer: Context, listing: Listing): void {
  // `output=$(tests)` fails when the tests do; an argument's substitution is forgotten.
  const expander = expanderFor(outer, listing, node.name ? 'substitution' : fateIn(outer));
  const env = new Map<string, string>();
  const { variables } = outer.shell;
  const assign = ({ name, value }: Assignment): Expansion => {
    const words = (value.type === 'Word' ? [value] : value.elements).map((word) => expandWord(word, expander, true));
    const assigned = {
      values: words.flatMap(({ values }) => values),
      sources: words.flatMap(({ sources }) => sources),
    };
    env.set(name, assigned.values.join(' '));
    variables.set(name, assigned);
    return { values: [`${name}=${env.get(name)}`], sources: assigned.sources };
  };

  const expansions = (node.name ? [node.name, ...node.args] : []).map((word) =>
    word.type === 'Assignment' ? assign(word) : expandWord(word, expander),
  );
  const context = withRedirects(node.redirects, { ...outer, substituted: withSources(outer, expansions) }, listing);
  const words = gathered(expansions, ({ values }) => values);

  // An assignment in front of a command holds inside that command alone.
  const prefixes = node.prefix.filter((prefix) => prefix.type === 'Assignment');
  const shadowed = node.name ? prefixes.map(({ name }) => [name, variables.get(name)] as const) : [];
  prefixes.forEach(assign);
  invoke({ words, env, text: outer.source.slice(node.pos, node.end) }, context, listing);
  for (const [name, value] of shadowed) {
    if (value) variables.set(name, value);
    else variables.delete(name);
  }
}

interface Invocation {
  words: readonly string[];
  env: Map<string, string>;
  text: string;
}

function invoke(invocation: Invocation, context: Context, listing: Listing): void {
  const { words, env } = invocation;
  const wrapped = listing.afford(words.length) ? wrappedBy(words, context.input) : undefined;
  if (!wrapped || wrapped.listed) record(invocation, context, listing);
  if (!wrapped) return;

  const program = programOf(words[0] ?? '');
  const inner: Context = {
    ...(/^(?:eval|builtin|command)$/.test(program) ? context : inSubshell(context, fateIn(context))),
    wrappers: [...context.wrappers, program],
    remote: context.remote || Boolean(wrapped.remote),
    depth: context.depth + 1,
  };
  if (wrapped.directory) inner.shell.cwd = resolvePath(inner.shell.cwd, wrapped.directory);
  if (wrapped.script !== undefined) {
    if (program !== 'eval') Object.assign(inner.shell, { errexit: false, pipefail: false });
    applySettings(inner.shell, wrapped.settings ?? []);
    const input = wrapped.script === context.input ? undefined : context.input;
    return listing.listScript(wrapped.script, { ...inner, input, tested: false }, wrapped.dialect);
  }
  if (inner.depth > NESTING_LIMIT) return void listing.afford(Infinity);
  invoke({ ...invocation, words: afterAssignments(wrapped.words ?? [], env) }, inner, listing);
}

export const NESTING_LIMIT = 32;

/** `env` and `sudo` take assignments before the command. */
function afterAssignments(words: readonly string[], env: Map<string, string>): readonly string[] {
  let start = 0;
  for (let match; (match = /^(\w+)=/.exec(words[start] ?? '')); start++) {
    env.set(match[1] ?? '', match.input.slice(match[0].length));
  }
  return words.slice(start);
}

function record({ words, env, text }: Invocation, context: Context, listing: Listing): void {
  const { shell, wrappers, remote, redirects, input, pipedFrom, substituted } = context;
  const [name = '', ...args] = words;
  const command: Command = {
    program: programOf(name),
    name,
    args,
    wrappers,
    env,
    cwd: shell.cwd,
    remote,
    redirects,
    input,
    pipedFrom,
    pipedInto: [],
    substituted,
    failure: fateIn(context),
    unreachable: Boolean(context.unreachable),
    text,
  };
  // What it inherits is read again for each command, so that counts as expansion too.
  listing.afford(redirects.length + substituted.length + pipedFrom.length + (input?.length ?? 0));
  listing.commands.push(command);
  applyBuiltin(shell, command);
}
