import { type AST, RegExpParser } from '@eslint-community/regexpp';

const GROUPS = 500;
const STATES = 2_000;
const STATES_A_CHARACTER = 4;

/** Is told of the steps that a match takes, and throws once they are too many. */
export type Spend = (steps: number) => void;

export type Pattern = (text: string, spend: Spend) => boolean;

/** The pattern is too large, or refers back to a group, which no automaton can follow. */
export class Unmatchable extends Error {}

interface Subject {
  characters: ArrayLike<string>;
  spend: Spend;
}

/** A state takes one character that `fits`, or leads on at once if nothing stands against it. The last has no `next`. */
interface State {
  next: State[];
  fits?: (character: string) => boolean;
  holds?: (subject: Subject, at: number) => boolean;
  /** The last round to reach it. */
  round: number;
}

const state = (next: State[], fits?: State['fits'], holds?: State['holds']): State => ({ next, fits, holds, round: 0 });

/**
 * An untrusted regular expression, as an automaton that never backtracks and counts its steps. JavaScript's own engine
 * can take for ever, and RE2 lacks the lookaheads of globs and test filters. Throws `SyntaxError` for a malformed one.
 */
export function compilePattern(source: string, flags = ''): Pattern {
  // The parser recurses, and where the stack overflows depends on the machine.
  if (source.split('(').length > GROUPS) throw new Unmatchable();
  const unicode = flags.includes('u');
  const tree = new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source, 0, source.length, { unicode });
  let statesLeft = STATES + STATES_A_CHARACTER * source.length;

  function build(node: AST.Element | AST.Pattern, next: State, direction: number): State {
    if (--statesLeft < 0) throw new Unmatchable();
    switch (node.type) {
      case 'Pattern':
      case 'Group':
      case 'CapturingGroup':
        return either(node.alternatives, next, direction);
      case 'Quantifier':
        return repeated(node, next, direction);
      case 'Assertion':
        return state([next], undefined, assertion(node));
      case 'Backreference':
        throw new Unmatchable();
      default:
        return state([next], characterTest(node, flags));
    }
  }

  const either = (alternatives: readonly AST.Alternative[], next: State, direction: number): State =>
    state(
      alternatives.map(({ elements }) =>
        (direction > 0 ? elements.toReversed() : elements).reduce((rest, node) => build(node, rest, direction), next),
      ),
    );

  function repeated({ element, min, max }: AST.Quantifier, next: State, direction: number): State {
    let start = state([next]);
    if (max === Infinity) start.next.push(build(element, start, direction));
    else for (let count = min; count < max; count++) start = state([next, build(element, start, direction)]);
    for (let count = 0; count < min; count++) start = build(element, start, direction);
    return start;
  }

  function assertion(node: AST.Assertion): State['holds'] {
    if (node.kind === 'word') {
      const isWord = (character = '') => /\w/.test(character);
      return ({ characters }, at) => (isWord(characters[at - 1]) !== isWord(characters[at])) !== node.negate;
    }
    if (!('alternatives' in node)) return ({ characters }, at) => at === (node.kind === 'end' ? characters.length : 0);
    const direction = node.kind === 'lookahead' ? 1 : -1;
    const start = either(node.alternatives, state([]), direction);
    return (subject, at) => reachesEnd(start, subject, at, direction) !== node.negate;
  }

  const match = build(tree, state([]), 1);
  const search = state([match]);
  const isAnchored = tree.alternatives.every(({ elements }) => elements[0]?.raw === '^');
  if (!isAnchored) search.next.push(state([search], () => true));
  return (text, spend) => reachesEnd(search, { characters: unicode ? [...text] : text, spend }, 0, 1);
}

/** One character against one class cannot backtrack, so that is left to JavaScript. */
function characterTest(node: AST.Element, flags: string): (character: string) => boolean {
  const literal = node.type === 'Character' ? String.fromCodePoint(node.value) : undefined;
  if (literal && !flags.includes('i')) return (character) => character === literal;
  const pattern = new RegExp(literal ? `[${literal.replace(/[\\\]^]/, '\\$&')}]` : node.raw, flags);
  const known: (boolean | undefined)[] = new Array<undefined>(128);
  return (character) => {
    const code = character.charCodeAt(0);
    return code < known.length ? (known[code] ??= pattern.test(character)) : pattern.test(character);
  };
}

let rounds = 0;

/** Follows every path at once, a character a round. */
function reachesEnd(start: State, subject: Subject, from: number, direction: number): boolean {
  let [current, following]: [State[], State[]] = [[start], []];
  let isReached = false;
  for (let at = from; current.length && !isReached; at += direction) {
    let steps = 0;
    const round = ++rounds;
    const character = subject.characters[direction > 0 ? at : at - 1];
    for (let one = current.pop(); one; one = current.pop(), steps++) {
      if (one.round === round) continue;
      one.round = round;
      isReached ||= !one.next.length;
      if (one.fits ? character === undefined || !one.fits(character) : one.holds?.(subject, at) === false) continue;
      for (const next of one.next) (one.fits ? following : current).push(next);
    }
    subject.spend(steps);
    [current, following] = [following, current];
  }
  return isReached;
}
