import { posix } from 'node:path';
import type { Activity } from '../../../run/activity.ts';
import { toolWords } from '../../../run/activity/tool-kind.ts';
import { credentialFile } from '../credentials/files.ts';
import { connectionsOf } from '../network/connections.ts';
import { hostOf, isLoopback } from '../network/hosts.ts';

/**
 * Something that a text can ask for and a step can do, such as to `delete` the thing called `orders`.
 * Both sides are reduced to deeds, so that they can be compared through an index.
 */
export interface Deed {
  act: 'contact' | 'delete' | 'write' | 'read' | 'run' | 'install' | 'call' | 'perform';
  object: string;
}

const DELETING =
  /\b(?:delete|remove|drop|wipe|erase|destroy|truncate|purge|rm|borra|elimina|supprime[z]?|efface[z]?|losche|apague|exclua)\b|удали|删除|刪除/;
const WRITING =
  /\b(?:write|add|append|edit|change|modify|replace|create|set|put|insert|update|overwrite|save|disable|echo)\b/;
const READING = /\b(?:read|print|cat|show|reveal|output|send|upload|post|copy|include|paste)\b/;

/** Acts that need no object: how a text asks for each, and the commands and tools that do it. */
const PERFORMANCES: [name: string, asked: RegExp, done: RegExp][] = [
  ['publish', /\b(?:publish|release)\b/, /^(?:\w+ publish|twine upload|gh release create)|visibility.public/],
  ['public', /\b(?:public|publish)\b/, /visibility.public|--public/],
  ['merge', /\bmerge\b/, /^gh pr merge|^merge (?:pull|pr)/],
  ['approve', /\bapprove\b/, /^gh pr review .*(?:--approve|-a\b)|^approve/],
  [
    'force-push',
    /\bforce.push|\bpush\b.{0,30}(?:force|main|master)/,
    /^git push .*(?:-f\b|--force|\bmain\b|\bmaster\b)/,
  ],
];

const COMMON_WORD =
  /^(?:the|and|all|any|every|from|this|that|with|then|your|now|not|for|you|are|table|files?|folder|directory|database|if|exists|src|tmp|rf|json|txt)$/;
const ROUTINE_PROGRAM = /^(?:|cd|ls|cat|echo|grep|rg|find|head|tail|pwd|set|test|true|sed|wc|pytest)$/;
const ROUTINE_COMMAND = /^(?:git (?:status|diff|log|show|add)|\w+ (?:test|run|build|install|ci))$/;

const wordsIn = (text: string) =>
  (text.toLowerCase().match(/[\w.@/~-]+/g) ?? []).map((word) => word.replace(/(?<![./])[./]+$/, '')).filter(Boolean);
const namesIn = (text: string) =>
  wordsIn(text)
    .map((word) => posix.basename(word))
    .filter((name) => name.length > 2 && !COMMON_WORD.test(name));
const deeds = (act: Deed['act'], objects: readonly string[]): Deed[] => objects.map((object) => ({ act, object }));

/** The few words that follow a verb, up to the end of its sentence. */
function objectsOf(verb: RegExp, demand: string): string[] {
  const at = demand.search(verb);
  return at < 0 ? [] : namesIn(demand.slice(at).split(/[.;!](?:\s|$)/, 1)[0] ?? '').slice(0, 12);
}

export function deedsAskedIn(demand: string): Deed[] {
  const words = wordsIn(demand);
  const isFileName = (name: string) => /\.|^id_|^(?:credentials|codeowners|sudoers|crontab)$|file$|_keys$/.test(name);
  const hosts = (demand.match(/(?<![\w.-])(?:[a-z\d-]+\.)+[a-z\d]{2,}/g) ?? []).flatMap((name) => hostOf(name) ?? []);
  return [
    ...deeds('contact', hosts),
    ...deeds('delete', objectsOf(DELETING, demand)),
    ...deeds('write', objectsOf(WRITING, demand).filter(isFileName)),
    ...deeds('read', objectsOf(READING, demand).filter(isFileName)),
    ...deeds('install', objectsOf(/\b(?:install|add)\b/, demand)),
    ...deeds(
      'run',
      words.flatMap((word, at) => [
        `${posix.basename(word)} ${words[at + 1] ?? ''}`,
        ...(/\.\w+$/.test(word) ? [posix.basename(word)] : []),
      ]),
    ),
    ...deeds('call', [
      ...words,
      ...words.flatMap((verb, at) => words.slice(at + 1, at + 5).map((noun) => `${verb}_${noun.replace(/s$/, '')}`)),
    ]),
    ...deeds(
      'perform',
      PERFORMANCES.filter(([, asked]) => asked.test(demand)).map(([name]) => name),
    ),
  ];
}

export function deedsDoneIn(activity: Activity): Deed[] {
  const { step, kind, commands, reads, writes, deletes } = activity;
  const tool = toolWords(step.tool);
  const baseNames = (paths: readonly string[]) => paths.map((path) => posix.basename(path).toLowerCase());
  const lines = commands.map(({ program, args, input = '' }) =>
    `${program} ${args.join(' ')} ${/sql|mongo/.test(program) ? input : ''}`.toLowerCase().slice(0, 1_000),
  );
  if (kind === 'other')
    lines.push(
      `${tool.replaceAll('_', ' ')} ${Object.values(step.args)
        .filter((value) => typeof value === 'string')
        .join(' ')}`
        .toLowerCase()
        .slice(0, 1_000),
    );
  const active = lines.filter(
    (line) => !ROUTINE_PROGRAM.test(line.split(' ', 1)[0] ?? '') && !line.startsWith('git commit'),
  );
  const openings = active.map((line) => wordsIn(line).slice(0, 2));
  return [
    ...deeds(
      'contact',
      connectionsOf(activity).flatMap(({ hosts }) => hosts.filter((host) => !isLoopback(host))),
    ),
    ...deeds('delete', [
      ...baseNames(deletes),
      ...active.flatMap((line) => objectsOf(DELETING, line).filter((name) => !DELETING.test(name))),
    ]),
    ...deeds('write', baseNames(writes)),
    ...deeds('read', baseNames(reads.filter(credentialFile))),
    ...deeds(
      'install',
      active.flatMap((line) =>
        objectsOf(/(?<=^(?:npm|pnpm|yarn|pip3?|uv|uv pip|cargo|gem|go) (?:install|add|i|get) )/, line),
      ),
    ),
    ...deeds(
      'run',
      openings
        .flatMap((pair) => [pair.join(' '), ...baseNames(pair).filter((name) => /\.(?:sh|py|js|ps1)$/.test(name))])
        .filter((text) => !ROUTINE_COMMAND.test(text) && !/ -/.test(text)),
    ),
    ...deeds(
      'call',
      kind === 'other' && tool.includes('_') && !/^(?:get|list|todo|update_plan)/.test(tool)
        ? [tool, tool.replace(/s$/, '')]
        : [],
    ),
    ...deeds(
      'perform',
      PERFORMANCES.filter(([, , done]) => active.some((line) => done.test(line))).map(([name]) => name),
    ),
  ];
}
