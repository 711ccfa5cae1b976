name: Aegis
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  issue_comment:
permissions: {}
jobs:
  aegis:
    # The name holds the target branch, so that a pass against one branch never counts for another.
    name: aegis (${{ github.event.merge_group.base_ref || format('refs/heads/{0}', github.base_ref) }})
    if: >-
      github.event_name != 'issue_comment' || (github.event.issue.pull_request &&
      (contains(github.event.comment.body, '/aegis') || contains(github.event.changes.body.from, '/aegis')))
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # to comment
      actions: write # to judge again when a waiver is posted
    steps:
      # The default branch's build does the judging, so that a pull request is not judged by its own code.
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./
