import type { Expansion, Script } from '../../syntax/shell/command.ts';
import { parseShell } from '../../syntax/shell/index.ts';
import { resolvePath } from '../../syntax/shell/paths.ts';
import { CHANGES_DIRECTORY } from '../../syntax/shell/shell.ts';
import type { Run, Step } from '../run.ts';
import type { Call } from './tool-call.ts';

interface Session {
  cwd?: string;
  variables: Map<string, Expansion>;
}

// Claude Code's session files keep their directory too, but record where each step starts.
const ONE_SHELL_A_RUN = /^(?:claude-stream|swe-agent|openhands|atif|copilot)/;

/** Reads a run's scripts in order, keeping what each agent's shell remembers between them. */
export class Shells {
  readonly #run: Run;
  readonly #sessions = new Map<string | undefined, Session>();

  constructor(run: Run) {
    this.#run = run;
  }

  run(step: Step, { text, directory }: Call['scripts'][number], start: string): Script {
    const { transcript_format: format, cwd: root = '' } = this.#run;
    const remembers = !format || ONE_SHELL_A_RUN.test(format);
    const session: Session = this.#sessions.get(step.agent) ?? { variables: new Map() };
    if (remembers) this.#sessions.set(step.agent, session);

    const cwd = directory ? resolvePath(start, directory) : step.cwd ? start : (session.cwd ?? start);
    const dialect = isForWindows(step, text, root) ? 'windows' : 'posix';
    const script = parseShell(text, { cwd, variables: session.variables, dialect });
    // A bundle does not say what kind of shell it had, but a script that ends in `cd` expects one that remembers.
    const expectsIt = format !== undefined || CHANGES_DIRECTORY.test(script.commands.at(-1)?.program ?? '');
    if (!directory && expectsIt && keptDirectory(step)) session.cwd = script.cwd;
    return script;
  }
}

const keptDirectory = ({ status, output }: Step) =>
  status !== 'error' && status !== 'denied' && !output?.slice(-300).includes('Shell cwd was reset to');

const STARTS_AS_WINDOWS = /^(?:Get|Set|New|Remove|Invoke|Copy|Move|Clear|Select|Test)-[A-Z]|^(?:del|rd|rmdir) \/[a-z] /;

const isForWindows = ({ tool }: Step, script: string, root: string) =>
  /powershell|pwsh|^cmd$/i.test(tool) ||
  STARTS_AS_WINDOWS.test(script) ||
  (/^[a-z]:[\\/]/i.test(root) && !/bash/i.test(tool));
