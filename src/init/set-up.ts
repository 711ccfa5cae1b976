import { statusContext } from '../action/status-context.ts';
import { POLICY_PATH } from '../policy/policy.ts';
import {
  ACTION_PLACEHOLDER,
  hardenedWorkflow,
  quickCheckName,
  quickWorkflow,
  triggerWorkflow,
  type WorkflowOptions,
} from './workflows.ts';

export interface SetUp extends WorkflowOptions {
  hardened?: boolean;
  authorsMayWaive: boolean;
}

const WORKFLOW_PATH = '.github/workflows/aegis.yml';
const TRIGGER_PATH = '.github/workflows/aegis-trigger.yml';

const policy = ({
  authorsMayWaive,
}: SetUp): string => `# Aegis reads this file from the default branch, so a pull request cannot relax its own check.
preset: default

waivers:
  # A lone maintainer needs true. It also lets an agent that acts under their login waive its own findings.
  allow_author: ${authorsMayWaive}

# Pull requests that fail unless they bring the agent's run:
# require_run:
#   authors: [Copilot]
#   branches: ['claude/*', 'codex/*', 'copilot/*']
`;

/** The files of a set-up, by their paths in the repository. */
export function filesOf(setUp: SetUp): Map<string, string> {
  const files = new Map([[WORKFLOW_PATH, setUp.hardened ? hardenedWorkflow(setUp) : quickWorkflow(setUp)]]);
  if (setUp.hardened) files.set(TRIGGER_PATH, triggerWorkflow());
  return files.set(POLICY_PATH, policy(setUp));
}

/** What only a person can do, in order. */
export function remainingSteps({ action, hardened, reportOnly }: SetUp, branch: string): string[] {
  const check = hardened ? statusContext(branch) : quickCheckName(branch);
  return [
    action === ACTION_PLACEHOLDER &&
      `In ${WORKFLOW_PATH}, replace ${ACTION_PLACEHOLDER} with the repository that holds your copy of Aegis and a commit of it.`,
    hardened && 'Make a key with `aegis keygen --out ~/aegis-key`, and give aegis.pub to whoever will verify.',
    hardened &&
      `In Settings > Environments, create "aegis", limit it to the branch ${branch}, and add aegis.key as its secret AEGIS_SIGNING_KEY.`,
    `Commit these files to ${branch}.`,
    `In Settings > Rules, require the status check "${check}" for ${branch}.`,
    "Require a code owner's review of .github/, since a changed workflow can imitate that check.",
    reportOnly && `When the findings look right, remove report-only from ${WORKFLOW_PATH}.`,
  ].filter((step) => typeof step === 'string');
}
