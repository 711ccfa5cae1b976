import type { AndOr, If, Pipeline, PipelineNode, Statement } from 'unbash';
import { type Listing, expanderFor, listCommand, withRedirects } from './invoke.ts';
import { knownOutput } from './output.ts';
import { alwaysLeaves, fixedOutcomeOfList, skippedOperands } from './reach.ts';
import { type Context, fateIn, inSubshell } from './shell.ts';
import { failsUnlessLeft, isAwaited, type Rethrow, rethrowOf, rethrowOfList, statusPassedOn } from './status.ts';
import { expandWord, substitutionsIn } from './words.ts';

/** Adds the commands of `statements` to the listing, following what each construct does with a failure. */
export function listStatements(statements: readonly Statement[], outer: Context, listing: Listing): void {
  let context = outer;
  statements.forEach((statement, index) => {
    if (statement.background) {
      const fate = isAwaited(statement, context.source) ? context.shell.onExit : 'background';
      return listNode(statement.command, inSubshell(context, fate), listing);
    }
    const next = statements[index + 1];
    const passedOn = statusPassedOn(next, context.source);
    const failure = !next ? context.failure : passedOn ? context.shell.onExit : 'sequence';
    listNode(statement.command, { ...context, failure, stagesChecked: passedOn === 'stages' }, listing);
    if (next && alwaysLeaves(statement.command, context.source)) context = ruledOut(context, true);
  });
}

const ruledOut = (context: Context, isDead: boolean | undefined): Context =>
  isDead ? { ...context, unreachable: true } : context;

function listNode(node: PipelineNode | AndOr, context: Context, listing: Listing): void {
  switch (node.type) {
    case 'Command':
      return listCommand(node, context, listing);
    case 'AndOr':
      return listAndOr(node, context, listing);
    case 'Pipeline':
      return listPipeline(node, context, listing);
    case 'If':
      return listIf(node, context, listing);
    case 'Subshell':
      return listStatements(node.body.commands, inSubshell(context, fateIn(context)), listing);
    case 'BraceGroup':
      return listStatements(node.body.commands, context, listing);
    case 'Redirected':
      return listNode(node.command, withRedirects(node.redirects, context, listing), listing);
    case 'While':
      listStatements(node.clause.commands, { ...context, failure: 'condition', tested: true }, listing);
      return listStatements(node.body.commands, context, listing);
    case 'For':
    case 'Select': {
      const words = (node.wordlist ?? []).map((word) => expandWord(word, expanderFor(context, listing)));
      const variable = {
        values: words.flatMap(({ values }) => values),
        sources: words.flatMap(({ sources }) => sources),
      };
      if (variable.values.length) context.shell.variables.set(node.name.value, variable);
      return listStatements(node.body.commands, context, listing);
    }
    case 'ArithmeticFor':
      return listStatements(node.body.commands, context, listing);
    case 'Case':
      substitutionsIn(node.word, expanderFor(context, listing));
      return node.items.forEach(({ body }) => listStatements(body.commands, context, listing));
    case 'Function':
    case 'Coproc': {
      const inner = inSubshell(context, node.type === 'Coproc' ? 'background' : context.shell.onExit);
      const start = listing.commands.length;
      if (node.body.type === 'CompoundList') listStatements(node.body.commands, inner, listing);
      else listNode(node.body, inner, listing);
      if (node.type === 'Function') listing.functions.set(node.name.value, listing.commands.slice(start));
      return;
    }
    default:
      substitutionsIn(node, expanderFor(context, listing));
  }
}

const afterRethrow = (rethrow: Rethrow | undefined, context: Context) =>
  rethrow && (rethrow === 'exits' ? context.shell.onExit : fateIn(context));

function listAndOr(node: AndOr, context: Context, listing: Listing): void {
  const { commands, operators } = node;
  const skipped = skippedOperands(node, context.source);
  // A failure skips to the next `||`, so each operand's fate follows from those to its right.
  const isRetried = operators.at(-1) === '&&' && failsUnlessLeft(commands.at(-1), context.source);
  const fates = [isRetried ? context.shell.onExit : context.failure];
  for (let at = operators.length - 1; at >= 0; at--) {
    const handled =
      operators[at] === '||' && (afterRethrow(rethrowOf(commands[at + 1], context.source), context) ?? 'or');
    fates.push(handled || (fates.at(-1) ?? context.failure));
  }
  commands.forEach((command, at) => {
    const tested = context.tested || at < operators.length;
    listNode(
      command,
      { ...ruledOut(context, skipped[at]), failure: fates[operators.length - at] ?? context.failure, tested },
      listing,
    );
  });
}

function listPipeline({ commands: stages, prefixes }: Pipeline, outer: Context, listing: Listing): void {
  const negated = prefixes.some(({ type }) => type === 'Negation');
  const context: Context = negated && !outer.inverted ? { ...outer, failure: 'negated', tested: true } : outer;
  let { pipedFrom, input } = context;
  stages.forEach((stage, at) => {
    const last = at === stages.length - 1;
    const fate = last || context.shell.pipefail || context.stagesChecked ? fateIn(context) : 'pipe';
    const inner = stages.length === 1 ? context : inSubshell(context, fate);
    const start = listing.commands.length;
    listNode(stage, { ...inner, pipedFrom, input, inverted: false }, listing);
    const listed = listing.commands.slice(start);
    if (at > 0) for (const command of pipedFrom) if (!command.pipedInto.length) command.pipedInto = listed;
    const printer = listed.at(-1);
    [pipedFrom, input] = [listed, printer && !last ? knownOutput(printer) : undefined];
  });
}

function listIf(node: If, outer: Context, listing: Listing): void {
  let context = outer;
  for (const { clause, then } of [node, ...node.elif]) {
    const test = clause.commands.at(-1)?.command;
    const inverted = test?.type === 'Pipeline' && test.prefixes.some(({ type }) => type === 'Negation');
    const onFailure = inverted ? then : node.else;
    const isRetried = !inverted && failsUnlessLeft(then.commands.at(-1), context.source);
    const failure =
      afterRethrow(isRetried ? 'exits' : rethrowOfList(onFailure?.commands, context.source), context) ?? 'condition';
    listStatements(clause.commands, { ...context, failure, tested: true, inverted }, listing);
    const outcome = fixedOutcomeOfList(clause.commands, context.source);
    listStatements(then.commands, ruledOut(context, outcome === false), listing);
    context = ruledOut(context, outcome);
  }
  listStatements(node.else?.commands ?? [], context, listing);
}
