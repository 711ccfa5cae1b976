export interface WorkflowOptions {
  /** Where the Action is, as `owner/repository@ref`. */
  action: string;
  reportOnly?: boolean;
}

/** No account can have this name, so a workflow that still holds it runs nobody's code. */
export const ACTION_PLACEHOLDER = '<owner>/aegis@<commit>';

// A skipped job satisfies a required check, so this is false only for comments, whose jobs never count as one.
const UNLESS_OTHER_COMMENT = `if: >-
      github.event_name != 'issue_comment' || (github.event.issue.pull_request &&
      (contains(github.event.comment.body, '/aegis') || contains(github.event.changes.body.from, '/aegis')))`;

const PULL_REQUEST_EVENTS = `pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:`;

/** The name that the quick set-up's check has for pull requests into `branch`. */
export const quickCheckName = (branch: string): string => `aegis (refs/heads/${branch})`;

function step({ action, reportOnly }: WorkflowOptions, inputs: string[] = []): string {
  const all = reportOnly ? [...inputs, 'report-only: true'] : inputs;
  const lines = [`- uses: ${action}`, ...(all.length ? ['  with:'] : []), ...all.map((input) => `    ${input}`)];
  return lines.join('\n      ');
}

export const quickWorkflow = (options: WorkflowOptions): string => `name: Aegis
on:
  ${PULL_REQUEST_EVENTS}
  issue_comment:
permissions: {}
jobs:
  aegis:
    # The name holds the target branch, so that a pass against one branch never counts for another.
    name: aegis (\${{ github.event.merge_group.base_ref || format('refs/heads/{0}', github.base_ref) }})
    ${UNLESS_OTHER_COMMENT}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # to comment
      actions: write # to judge again when a waiver is posted
    steps:
      ${step(options)}
`;

export const triggerWorkflow = (): string => `# Its only task is to start aegis.yml, which runs from the default branch.
name: Aegis trigger
on:
  ${PULL_REQUEST_EVENTS}
permissions: {}
jobs:
  trigger:
    runs-on: ubuntu-latest
    steps:
      - run: 'true'
`;

export const hardenedWorkflow = (options: WorkflowOptions): string => `name: Aegis
on:
  workflow_run:
    workflows: [Aegis trigger]
    types: [completed]
  issue_comment:
permissions: {}
jobs:
  aegis:
    ${UNLESS_OTHER_COMMENT}
    runs-on: ubuntu-latest
    # Limit this environment to the default branch. Never check out or run a pull request's code in this job.
    environment: aegis
    permissions:
      contents: read
      actions: read # to read artifacts
      pull-requests: write # to comment
      statuses: write # to report on the pull request's head
    steps:
      ${step(options, ['commit-status: true', 'signing-key: ${{ secrets.AEGIS_SIGNING_KEY }}'])}
`;
