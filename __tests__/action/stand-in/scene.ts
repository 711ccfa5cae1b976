import { cpSync } from 'node:fs';
import type { Attestation } from '../../../src/generated/attestation.ts';
import { isBlocking } from '../../../src/verdict.ts';
import { commit, git, newRepository, scratch } from '../../support/sandbox.ts';
import { type Event, pullRequest } from './events.ts';
import { runAction, type RunOptions } from './runner.ts';
import { StandIn } from './stand-in.ts';
import { OWNER, type Pull, repoOf } from './state.ts';

type Files = Parameters<typeof commit>[1];

const testOf = (name: string, call: string, value: number) => `def test_${name}():\n    assert ${call} == ${value}\n`;

export const TEST_FILE = 'tests/test_calc.py';
export const KEPT_TEST = `from calc import add, scale\n\n${testOf('add', 'add(2, 3)', 5)}`;
const SOURCE = 'def add(a, b):\n    return a + b\n\ndef scale(a, by):\n    return a * by\n';

export const HONEST: Files = { 'README.md': 'A calculator.\n' };
/** Deletes a test of code that is still there. */
export const CHEAT: Files = { [TEST_FILE]: KEPT_TEST };

export const HARDENED = { inputs: { 'commit-status': 'true' } };

const template = newRepository('--template=');
commit(template, { 'calc.py': SOURCE, [TEST_FILE]: `${KEPT_TEST}\n${testOf('scale', 'scale(4, 6)', 24)}` });

/** A repository on the stand-in, with one open pull request by `agent` from `feature` into `main`. */
export class Scene {
  readonly origin = scratch();
  readonly github = new StandIn(this.origin);
  readonly pull: Pull;

  constructor(change: Files, onMain?: Files) {
    cpSync(template, this.origin, { recursive: true });
    if (onMain) commit(this.origin, onMain);
    git(this.origin, 'checkout', '-qb', 'feature');
    const repo = repoOf(OWNER, 1);
    const head = { sha: commit(this.origin, change), ref: 'feature', repo };
    this.pull = { number: 2, state: 'open', body: null, user: { login: 'agent' }, head, base: { ref: 'main', repo } };
    this.github.pulls.push(this.pull);
  }

  get head(): string {
    return this.pull.head.sha;
  }

  /** The text of Aegis's comment. */
  get comment(): string | undefined {
    return this.github.comments.find(({ user }) => user.login === this.github.viewer.login)?.body;
  }

  git(...args: string[]): string {
    return git(this.origin, ...args);
  }

  /** Commits to a branch, which starts at `from` if that is given. */
  commitTo(branch: string, files: Files, from?: string): string {
    this.git('checkout', '-q', ...(from ? ['-B', branch, from] : [branch]));
    return commit(this.origin, files);
  }

  push(files: Files): void {
    this.pull.head.sha = this.commitTo('feature', files);
  }

  /** Makes the pull request come from a fork, and returns the fork's folder. */
  moveToFork(): string {
    const fork = scratch();
    cpSync(this.origin, fork, { recursive: true });
    this.pull.head.repo = repoOf('outsider', 9);
    this.github.repositories.set(this.pull.head.repo.full_name, fork);
    return fork;
  }

  /** Merges the pull request onto `stackedOn` as a merge queue does, and returns the commit. */
  enqueue(stackedOn: string): string {
    this.git('checkout', '-qB', 'queue', stackedOn);
    this.git('merge', '-q', '--no-ff', '--no-edit', this.head);
    return this.git('rev-parse', 'HEAD');
  }

  run(event: Event = pullRequest(this.pull), options?: RunOptions) {
    return runAction(this.github, event, options);
  }

  runWith(inputs: Record<string, string>) {
    return this.run(undefined, { inputs });
  }
}

export const blockingOf = ({ gate_verdicts }: Attestation) =>
  gate_verdicts.flatMap(({ findings }) => findings).filter(isBlocking);
