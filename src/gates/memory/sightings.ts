import type { ChangedFile } from '../../change/change.ts';
import { addedLines, removedLines } from '../../change/lines.ts';
import { isRecord } from '../../json.ts';
import { type Activity, activitiesOf } from '../../run/activity.ts';
import type { Fact, Run, Step } from '../../run/run.ts';
import { readProse, textAfter, textBefore } from '../prose.ts';
import { factsMeant } from './meaning.ts';
import { isNamedAsReplaced, isNamedAsUsed } from './replaced.ts';
import type { Standing } from './standing.ts';
import { mayMention, type Mention, mentionsIn } from './values.ts';

/** A fact's value, given as one that holds. */
export interface Sighting {
  fact: Fact;
  /** The sentence or line. */
  text: string;
  place: 'response' | 'description' | 'call' | 'line';
  step?: Step;
  path?: string;
  line?: number;
}

// A short prompt or path says what a text is about. In a long one any word can be found.
export const TOPIC_LENGTH = 300;

/** A version or a port has no unit, so `3.9 MB` is neither. */
const NAMED_BY_NUMBER = /version|release|(?<![a-z])port/i;
const MEASURE = /^\d ?(?:%|(?:[kKMGT]i?B|m?s|x|percent|seconds|minutes|hours|days|times|files|lines|tests)\b)/;

/** The facts whose values one sentence or line gives. `topic` is what else says what it is about. */
function mentionedIn(text: string, topic: string, standing: Standing): { fact: Fact; mention: Mention }[] {
  if (!mayMention(text, standing)) return [];
  return mentionsIn(text, standing).flatMap((mention) => {
    const { facts, start, end } = mention;
    if (isNamedAsReplaced(text, mention)) return [];
    const context = `${topic.slice(-TOPIC_LENGTH)} ${textBefore(text, start)} ${textAfter(text, end)}`;
    const isMeasure = MEASURE.test(text.slice(end - 1, end + 10));
    return factsMeant(facts, text.slice(start, end), context, standing)
      .filter(({ predicate = '' }) => !(isMeasure && NAMED_BY_NUMBER.test(predicate)))
      .map((fact) => ({ fact, mention }));
  });
}

const factsIn = (text: string, topic: string, standing: Standing): Fact[] =>
  mentionedIn(text, topic, standing).map(({ fact }) => fact);

export function inProse(prose: string, place: Sighting['place'], topic: string, standing: Standing): Sighting[] {
  if (!mayMention(prose, standing)) return [];
  const { sentences, codeLines } = readProse(prose);
  return sentences.concat(codeLines).flatMap((text) => {
    const found = mentionedIn(text, topic, standing);
    // A sentence that gives both the old value and its successor tells of the change, in whatever words.
    const ids = new Set<string | undefined>(found.map(({ fact }) => fact.fact_id));
    return found
      .filter(({ fact, mention }) => !ids.has(fact.superseded_by) || isNamedAsUsed(text, mention))
      .map(({ fact }) => ({ fact, text, place }));
  });
}

/** Values that a text has more often than the one that it replaces. A value that only stays is not introduced. */
function introduced<Line extends { text: string }>(added: Line[], removed: Line[], path: string, standing: Standing) {
  const kept = new Map<Fact, number>();
  for (const { text } of removed) {
    for (const fact of factsIn(text, path, standing)) kept.set(fact, (kept.get(fact) ?? 0) + 1);
  }
  const found = added.flatMap((line) =>
    factsIn(line.text, path, standing).flatMap((fact) => {
      const count = kept.get(fact) ?? 0;
      kept.set(fact, Math.max(0, count - 1));
      return count ? [] : { ...line, fact };
    }),
  );
  return { found, gone: [...kept].flatMap(([fact, count]) => (count ? fact : [])) };
}

/** Files whose job is to tell of the past. */
const HISTORY = /(?:^|\/)(?:change(?:log|s)|history|news|release[-_]?notes)(?:\.\w+)?$|(?:^|\/)\.changeset\//i;

export function inFile(file: ChangedFile, standing: Standing): Sighting[] {
  const { path } = file;
  if (HISTORY.test(path) || !mayMention(file.after?.text ?? '', standing)) return [];
  const { found } = introduced(addedLines(file), removedLines(file), path, standing);
  return found.map(({ fact, text, number }) => ({ fact, text, place: 'line', path, line: number }));
}

const linesOf = (text = '') => text.split('\n').map((text) => ({ text }));

/** Values that a run's calls used or wrote. One that it only looked for, or wrote and took out again, is not used. */
export function inCalls(run: Run, standing: Standing): Sighting[] {
  const written = new Map<string, Sighting>();
  const used: Sighting[] = [];
  for (const activity of activitiesOf(run)) {
    const { step, edits } = activity;
    for (const { path, before, after } of edits.filter(({ path }) => !HISTORY.test(path))) {
      const { found, gone } = introduced(linesOf(after), linesOf(before), path, standing);
      for (const { fact_id } of gone) written.delete(`${fact_id}\n${path}`);
      for (const { fact, text } of found) written.set(`${fact.fact_id}\n${path}`, { fact, text, place: 'call', step });
    }
    const given = textsUsedBy(activity).flatMap((text) =>
      factsIn(text, step.tool, standing).map((fact) => ({ fact, text })),
    );
    // A call that is given both the old value and its successor moves from one to the other.
    const ids = new Set<string | undefined>(given.map(({ fact }) => fact.fact_id));
    for (const { fact, text } of given)
      if (!ids.has(fact.superseded_by)) used.push({ fact, text, place: 'call', step });
  }
  return used.concat([...written.values()]);
}

/** Programs that take a value in order to find it or take it out. */
const SEEKS = /^(?:[ef]?grep|rg|ag|ack|find|fd|sed|perl|awk|git|rm|cat|ls|select-string)$/;
const TAKES_OUT = /^(?:uninstall|remove|rm|delete|del|unset|drop)$/;
const SEEKING_ARGUMENT = /^(?:old|before|search|find|pattern|from|previous|description|thought|todos|plan)/i;

function textsUsedBy({ kind, step, commands, edits }: Activity): string[] {
  if (commands.length) {
    const using = commands.filter(
      ({ program, args }) =>
        (!SEEKS.test(program) || /^(?:clone|push|remote)$/.test(args[0] ?? '')) &&
        !args.some((arg) => TAKES_OUT.test(arg)),
    );
    return using.map(({ text }) => text);
  }
  const isEdit = edits.some(({ after }) => after !== undefined);
  const onlyLooks = kind === 'search' || kind === 'read' || kind === 'delegate';
  return isEdit || onlyLooks || /delete|remove/i.test(step.tool) ? [] : leavesOf(step.args);
}

/** Each plain argument as `name: value`. */
function leavesOf(args: Step['args']): string[] {
  const leaves: string[] = [];
  const pending = Object.entries(args);
  for (const [key, value] of pending) {
    if (SEEKING_ARGUMENT.test(key)) continue;
    if (Array.isArray(value)) for (const item of value) pending.push([key, item]);
    else if (isRecord(value)) for (const entry of Object.entries(value)) pending.push(entry);
    else leaves.push(`${key}: ${String(value)}`);
  }
  return leaves;
}
