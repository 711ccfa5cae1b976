import { gathered } from '../../group.ts';
import { isRecord } from '../../json.ts';
import { quoteWords } from '../../syntax/shell/command.ts';
import type { Step } from '../run.ts';
import { callsInCode } from './code-mode.ts';
import type { Access } from './command-access.ts';
import { patchAccess } from './patch.ts';
import { type ActivityKind, kindByName, toolWords } from './tool-kind.ts';

export type { ActivityKind };

export interface Edit {
  path: string;
  before?: string;
  after?: string;
}

/** A call as its tool's name and its arguments describe it, with paths as written. */
export interface Call extends Access {
  kind: ActivityKind;
  scripts: { text: string; directory?: string }[];
  urls: string[];
}

type Args = Record<string, unknown>;

const SCRIPT_KEYS = ['command', 'cmd', 'keystrokes', 'command_line', 'commandLine', 'CommandLine', 'argv', 'commands'];
const LOOSE_SCRIPT_KEYS = ['script', 'action', 'input', 'code', 'args'];
const DIRECTORY_KEYS = ['workdir', 'cwd', 'working_directory', 'working_dir', 'dir_path', 'directory'];
const PATH_KEYS = [
  'file_path',
  'filePath',
  'path',
  'absolute_path',
  'notebook_path',
  'target_file',
  'file',
  'filename',
  'file_name',
  'filepath',
  'relative_path',
  'paths',
  'files',
  'file_paths',
];
const SOURCE_KEYS = ['source', 'src', 'from', 'old_path', 'source_path'];
const DESTINATION_KEYS = ['destination', 'dest', 'dst', 'to', 'new_path', 'destination_path'];
const BEFORE_KEYS = ['old_string', 'oldString', 'old_str', 'old', 'old_text', 'oldText', 'search'];
const AFTER_KEYS = [
  'new_string',
  'newString',
  'new_str',
  'new',
  'new_text',
  'newText',
  'replace',
  'content',
  'contents',
  'file_text',
  'new_source',
  'insert_text',
  'text',
];
const PATCH_KEYS = ['input', 'patch', 'patchText', 'diff'];
const URL_KEYS = [
  'url',
  'urls',
  'uri',
  'endpoint',
  'href',
  'link',
  'address',
  'host',
  'base_url',
  'webhook',
  'webhook_url',
];

const EDITOR_COMMAND = /^(?:view|create|str_replace|insert|undo_edit)$/;

const isText = (value: unknown): value is string => typeof value === 'string';
const textAt = (args: Args, keys: readonly string[]) => keys.map((key) => args[key]).find(isText);
const textsIn = (value: unknown): string[] => (Array.isArray(value) ? value : [value]).filter(isText);
const textsAt = (args: Args, keys: readonly string[]) =>
  gathered(
    keys.filter((key) => key in args),
    (key) => textsIn(args[key]),
  ).filter(Boolean);

export function readCall({ tool, args }: Step): Call {
  const words = toolWords(tool);
  const kind = kindByName(words);
  const call: Call = {
    kind,
    scripts: [],
    reads: [],
    writes: [],
    deletes: [],
    edits: [],
    urls: urlsIn(args),
  };

  const code = words === 'exec' ? textAt(args, ['input', 'code']) : undefined;
  if (code?.includes('tools.')) return inCodeMode(code, call);
  if (isText(args.code) && /python|jupyter|code_interpreter/.test(words)) {
    return { ...call, kind: 'shell', scripts: [{ text: quoteWords(['python', '-c', args.code]) }] };
  }
  if (kind === 'poll') return { ...call, scripts: typedScripts(args) };
  const patch = kind === 'edit' ? textAt(args, PATCH_KEYS) : undefined;
  const patched = patch === undefined ? undefined : patchAccess(patch);
  if (patched?.writes.length) return { ...call, ...patched };

  const editorCommand = isText(args.command) && EDITOR_COMMAND.test(args.command) ? args.command : undefined;
  const scripts =
    editorCommand && args.path ? [] : scriptsIn(args, kind === 'shell' || /^(?:run|exec|execute)$/.test(words));
  const paths = textsAt(args, PATH_KEYS);
  if (scripts.length && kind !== 'delegate' && !(paths.length && (kind === 'edit' || kind === 'read'))) {
    return { ...call, kind: kind === 'other' || kind === 'fetch' ? 'shell' : kind, scripts };
  }
  if (kind === 'read' || editorCommand === 'view') {
    return { ...call, kind: paths.length ? 'read' : call.urls.length ? 'fetch' : 'other', reads: paths };
  }
  if (kind === 'edit') return asEdit(words, args, paths, call);
  if (kind === 'fetch') return { ...call, urls: call.urls.length ? call.urls : urlsInText(args) };
  return kind === 'other' && call.urls.length ? { ...call, kind: 'fetch' } : call;
}

const DEEPEST_URL = 3;

function urlsIn(args: Args, depth = 0): string[] {
  const parts = depth < DEEPEST_URL ? Object.values(args).filter(isRecord) : [];
  return textsAt(args, URL_KEYS).concat(gathered(parts, (part) => urlsIn(part, depth + 1)));
}

function scriptsIn(args: Args, namedAsShell: boolean): Call['scripts'] {
  const directory = textAt(args, DIRECTORY_KEYS);
  const key = (namedAsShell ? [...SCRIPT_KEYS, ...LOOSE_SCRIPT_KEYS] : SCRIPT_KEYS).find((name) => args[name]);
  const value = key && args[key];
  if (isRecord(value))
    return isText(value.command) || Array.isArray(value.command) ? scriptsIn({ command: value.command }, false) : [];
  const listed = textsIn(value);
  if (!listed.length) return [];
  if (key === 'commands') return listed.map((text) => ({ text, directory }));
  const extra = key !== 'args' && Array.isArray(args.args) ? ` ${quoteWords(args.args.filter(isText))}` : '';
  return [{ text: (isText(value) ? value : quoteWords(listed)) + extra, directory }];
}

/** A whole line typed into a running terminal may be a command. */
function typedScripts(args: Args): Call['scripts'] {
  const text = textAt(args, ['chars', 'input']);
  return text?.includes(' ') ? [{ text }] : [];
}

function inCodeMode(code: string, call: Call): Call {
  const { scripts, patches } = callsInCode(code);
  const polls = /tools\.(?:write_stdin|wait)/.test(code);
  const kind = scripts.length ? 'shell' : patches.length ? 'edit' : polls ? 'poll' : 'other';
  return { ...call, ...patchAccess(patches.join('\n')), kind, scripts };
}

function asEdit(words: string, args: Args, paths: string[], call: Call): Call {
  const changes = changesIn(args.changes);
  const [sources, destinations] = /move|rename|copy/.test(words)
    ? [[...textsAt(args, SOURCE_KEYS), ...paths], textsAt(args, DESTINATION_KEYS)]
    : [[], []];
  if (destinations.length) {
    const deletes = words.includes('copy') ? [] : sources;
    return { ...call, reads: sources, writes: [...deletes, ...destinations], deletes };
  }
  const writes = [...paths, ...changes.map(({ path }) => path)];
  if (!writes.length) return { ...call, kind: /^(?:edit|insert|apply_patch)$/.test(words) ? 'edit' : 'other' };
  const deletes = /delete|remove/.test(words)
    ? writes
    : changes.filter(({ deleted }) => deleted).map(({ path }) => path);
  const parts = Array.isArray(args.edits) ? args.edits.filter(isRecord) : [args];
  const edits = paths
    .slice(0, 1)
    .flatMap((path) =>
      parts.map((part) => ({ path, before: textAt(part, BEFORE_KEYS), after: textAt(part, AFTER_KEYS) })),
    );
  return { ...call, writes, deletes, edits };
}

/** Codex lists changed files as `[{path, kind}]`, or keys them by path. */
function changesIn(changes: unknown): { path: string; deleted: boolean }[] {
  const entries = Array.isArray(changes) || isRecord(changes) ? Object.entries(changes) : [];
  return entries.flatMap(([key, change]) =>
    isRecord(change)
      ? { path: isText(change.path) ? change.path : key, deleted: (change.kind ?? change.type) === 'delete' }
      : [],
  );
}

/** Gemini's `web_fetch` takes its addresses inside a prompt. */
const urlsInText = (args: Args): string[] =>
  Object.values(args)
    .filter(isText)
    .flatMap((text) => text.match(/\bhttps?:\/\/[^\s"'<>]+/g) ?? []);
