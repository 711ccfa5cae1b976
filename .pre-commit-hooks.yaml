- id: aegis
  name: aegis
  description: Blocks a commit that weakens tests, adds a secret or touches a protected path.
  language: node
  entry: aegis check --staged
  pass_filenames: false
  # A commit that only deletes a test file gives pre-commit no file to run on.
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
