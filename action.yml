name: Aegis
description: Tells you whether a coding agent's pull request can be trusted, and signs the verdict.
branding:
  icon: shield
  color: blue

inputs:
  github-token:
    description: Reads the pull request, and writes the comment and the commit status.
    default: ${{ github.token }}
  bundle:
    description: Paths of bundles or transcripts, one to a line. A missing one fails the check.
  bundle-artifact:
    description: 'Names of artifacts that hold bundles or transcripts, one to a line. A missing one fails the check. Needs actions: read.'
  bundle-run-id:
    description: The workflow run that holds those artifacts. Without it, this run and then the runs of the head commit are searched.
  signing-key:
    description: An Ed25519 private key as PEM. Without a key or keyless, the certificate says UNSIGNED.
  keyless:
    description: 'Signs the root through Sigstore, which for a public repository writes to a public log. Needs id-token: write and attestations: write.'
    default: 'false'
  commit-status:
    description: 'Reports through the commit status aegis/TARGET-BRANCH. Always on under workflow_run. Needs statuses: write.'
    default: 'false'
  report-only:
    description: Reports findings without failing the check. A failure to finish still fails it.
    default: 'false'
  upload-attestation:
    description: Uploads the attestation as an artifact.
    default: 'true'

outputs:
  verdict:
    description: passed, blocked, error, or none when the event had nothing to judge.
  root:
    description: The Merkle root of the attestation.
  attestation-path:
    description: The attestation, as JSON.
  root-path:
    description: The root as a file, which is what a keyless signature covers.
  certificate-path:
    description: The certificate, as Markdown.
  sarif-path:
    description: The findings, as SARIF.
  sigstore-bundle-path:
    description: The keyless signature, if one was made.

runs:
  using: node24
  main: dist/action.cjs
