import type { Account } from '../account.ts';
import { foundAmong } from './seen.ts';
import { dottedName } from './workspace.ts';

/** A name that a code block takes from a module. */
export interface Import {
  line: string;
  module: string;
  name: string;
}

const PYTHON = /^from (?<module>[\w.]+) import (?<names>[\w, ()]+)/;
const JAVASCRIPT = /^import \{(?<names>[\w$, ]+)\} from ['"](?<module>[\w./-]+)['"]/;
const DEFINES = /^(?:export |async )*(?:def|class|function|const|let) /;

/** What an account's code blocks import, less what they define and what its prose speaks for. */
export function importsOf({ sentences, codeLines }: Account): Import[] {
  const imports = codeLines.flatMap((line) => {
    const { module = '', names = '' } = (PYTHON.exec(line) ?? JAVASCRIPT.exec(line))?.groups ?? {};
    return names.split(',').flatMap((entry) => {
      const name = /[\w$]+/.exec(entry.replace(/^ ?type /, ''))?.[0];
      return name ? { line, module: dottedName(module), name } : [];
    });
  });
  const explained = foundAmong(
    imports.map(({ name }) => name),
    sentences.concat(codeLines.filter((line) => DEFINES.test(line))),
  );
  return imports.filter(({ name }) => !explained.has(name));
}
