import { forEachChild, type ParsedScript, type SyntaxNode, type Word, type WordPart } from 'unbash';
import type { Command, Expansion } from './command.ts';

export interface Expander {
  variable(name: string): Expansion | undefined;
  /** Lists the commands of a substitution, and gives its output if that is known. */
  substitute(script: ParsedScript): { output?: string; sources: readonly Command[] };
  /** Accounts for text that expansion makes. False once the script has made too much. */
  afford(characters: number): boolean;
}

// Marks where the shell splits an unquoted value into words.
const SPLIT = '\0';

/** The words that `word` becomes. Globs are left as they are. */
export function expandWord(word: Word, expander: Expander, quoted = false): Expansion {
  if (!word.parts) return { values: [word.value], sources: [] };
  const { values, sources } = expandParts(word.parts, expander, quoted);
  return {
    values: values.flatMap((value) => (value.includes(SPLIT) ? value.split(SPLIT).filter(Boolean) : value)),
    sources,
  };
}

export function expandParts(parts: readonly WordPart[], expander: Expander, quoted: boolean): Expansion {
  let values = [''];
  const sources: Command[] = [];
  for (const part of parts) {
    const expansion = expandPart(part, expander, quoted);
    const size = () =>
      values.length * lengthOf(expansion.values) + expansion.values.length * (values.length > 1 ? lengthOf(values) : 0);
    // Measuring the words made so far takes time too, so it stops with the allowance.
    const affordable = expander.afford(0) && expander.afford(size() + expansion.sources.length);
    const endings = affordable ? expansion.values : [part.text];
    values = affordable || values.length === 1 ? values.flatMap((start) => endings.map((end) => start + end)) : values;
    if (affordable) for (const source of expansion.sources) sources.push(source);
  }
  return { values, sources };
}

const lengthOf = (values: readonly string[]) => values.reduce((sum, value) => sum + value.length + 1, 0);

function expandPart(part: WordPart, expander: Expander, quoted: boolean): Expansion {
  const asWritten = { values: [part.text], sources: [] };
  const split = ({ values, sources }: Expansion) => ({
    values: quoted ? values : values.map((value) => (value.includes('$(') ? value : value.replace(/\s+/g, SPLIT))),
    sources,
  });
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return { values: [part.value], sources: [] };
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, expander, true);
    case 'SimpleExpansion':
      return split(expander.variable(part.text.slice(1)) ?? asWritten);
    case 'ParameterExpansion': {
      const { operation, prefix, parameter } = part;
      const known = prefix ? undefined : expander.variable(parameter);
      if (!operation)
        return split(known ?? (prefix || part.index ? asWritten : { values: [`$${parameter}`], sources: [] }));
      if (known && operation.type === 'Remove' && operation.operand.text === '/') return split(known);
      if (operation.type !== 'Default' || operation.operator.endsWith('+')) break;
      if (known) return split(known);
      return operation.operator.endsWith('?') ? asWritten : expandWord(operation.operand, expander, quoted);
    }
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      if (!part.script) return asWritten;
      const { output, sources } = expander.substitute(part.script);
      if (output === undefined || part.type === 'ProcessSubstitution') return { values: [part.text], sources };
      return split({ values: [output.trimEnd()], sources });
    }
    case 'BraceExpansion':
      if (!part.parts && !part.text.includes('{', 1)) return { values: part.text.slice(1, -1).split(','), sources: [] };
  }
  return { values: [part.text], sources: substitutionsIn(part, expander) };
}

/** Lists the commands hidden anywhere in a node that is not itself a command. */
export function substitutionsIn(node: SyntaxNode, expander: Expander): Command[] {
  const sources: Command[] = [];
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.type === 'Script') for (const source of expander.substitute(next).sources) sources.push(source);
    else forEachChild(next, (child) => pending.push(child));
  }
  return sources;
}
