import { hasOption, parseArguments, valuesOf } from '../../syntax/shell/options.ts';
import type { Reader } from './command-access.ts';

/** What an archive holds is not known, so unpacking writes the members that it names, or else the folder. */
const unpacked = (folder = '.', members: readonly string[] = []): string[] =>
  members.length ? members.map((member) => `${folder}/${member}`) : [folder];

const tar: Reader = ({ args }) => {
  const dashed = args.map((arg, at) => (at === 0 && !arg.startsWith('-') ? `-${arg}` : arg));
  const parsed = parseArguments(dashed, '-f -C --file --directory --exclude --strip-components');
  const archive = valuesOf(parsed, '-f --file');
  const [folder] = valuesOf(parsed, '-C --directory');
  if (hasOption(parsed, '-c -r --create'))
    return { reads: parsed.operands.map((path) => (folder ? `${folder}/${path}` : path)), writes: archive };
  const extracts = hasOption(parsed, '-x --extract --get') && !hasOption(parsed, '-O --to-stdout');
  const members = hasOption(parsed, '--strip-components') ? [] : parsed.operands;
  return { reads: archive, writes: extracts ? unpacked(folder, members) : [] };
};

const zip: Reader = ({ args }) => {
  const { operands } = parseArguments(args, '-x');
  return { writes: operands.slice(0, 1), reads: operands.slice(1) };
};

const unzip: Reader = ({ args }) => {
  const parsed = parseArguments(args.slice(0, args.includes('-x') ? args.indexOf('-x') : undefined), '-d -P');
  const [folder] = valuesOf(parseArguments(args, '-d -P'), '-d');
  const members = hasOption(parsed, '-j') ? [] : parsed.operands.slice(1);
  const onlyLooks = hasOption(parsed, '-l -t -p -c -v -z -Z');
  return { reads: parsed.operands.slice(0, 1), writes: onlyLooks ? [] : unpacked(folder, members) };
};

const sevenZip: Reader = ({ args }) => {
  const parsed = parseArguments(args, '-o');
  return /^[xe]$/.test(parsed.operands[0] ?? '') ? { writes: unpacked(valuesOf(parsed, '-o')[0]) } : {};
};

const expandArchive: Reader = ({ args }) => {
  const named = args.findIndex((arg) => /^-dest/i.test(arg));
  return { writes: unpacked(named < 0 ? args.filter((arg) => !arg.startsWith('-'))[1] : args[named + 1]) };
};

export const ARCHIVERS: [programs: string, Reader][] = [
  ['tar gtar bsdtar', tar],
  ['zip', zip],
  ['unzip', unzip],
  ['7z 7za 7zz', sevenZip],
  ['expand-archive', expandArchive],
];
