import { messageOf } from '../src/errors.ts';
import { kindOf } from '../src/proof/document.ts';
import { Rejection } from '../src/proof/rejection.ts';
import { parseStrictly } from '../src/proof/strict-json.ts';
import type { Verification, VerifyOptions } from '../src/proof/verification.ts';
import { verifyProof } from '../src/proof/verify-proof.ts';
import { verify } from '../src/proof/verify.ts';
import { type Claim, contextClaims, gateClaims, gateName, gateOutcome } from '../src/report/claims.ts';
import { headline } from '../src/report/findings.ts';
import { findingItem, gravestFirst } from '../src/report/html/finding.ts';
import { type Markup, markup, prose } from '../src/report/html/markup.ts';
import { banner, claimList, gateTiles, toneOfStatus, toneOfVerdict } from '../src/report/html/parts.ts';
import { attestationTree, proofTree } from './tree.ts';
import { treeFigure } from './tree-figure.ts';

export interface Form {
  document: string;
  key: string;
  root: string;
  head: string;
}

/** What the page shows for the form as it stands. `fault` says why a file could not be loaded into it. */
export function renderResult(form: Form, fault?: string): Markup {
  if (fault) return couldNotCheck(fault);
  const [text, publicKey, root, head] = [form.document, form.key, form.root, form.head].map(
    (value) => value.trim() || undefined,
  );
  if (!text) {
    const privacy = 'It is checked on this computer by the code of `aegis verify`. Nothing is sent anywhere.';
    return banner('note', 'Drop in an attestation or a proof', prose(privacy));
  }
  if (!publicKey && !root) {
    const why = "Anyone can make a document, so it proves nothing by itself. Add the signer's public key, or a root.";
    return banner('idle', 'Not verified yet', why);
  }
  try {
    const options = { publicKey, root, head, keySource: 'the public key', source: 'The document' };
    return kindOf(parseStrictly(text, options.source)) === 'proof'
      ? ofProof(text, options)
      : ofAttestation(text, options);
  } catch (error) {
    return error instanceof Rejection ? notVerified(error.message) : couldNotCheck(messageOf(error));
  }
}

const notVerified = (why: string): Markup => banner('fail', 'Not verified', prose(why));
const couldNotCheck = (why: string): Markup => banner('warn', 'Could not check', prose(why));

const shown = <Document>(result: Verification<Document>, show: (document: Document) => Markup) =>
  result.authentic ? show(result.document) : notVerified(result.reason);

const whatItProves = (claims: readonly Claim[]): Markup => markup`<h2>What it proves</h2>${claimList(claims)}
<p class="footnote">It shows what Aegis concluded from the evidence that it was given. It does not show that the run was reported in full, or that the code is correct.</p>`;

function ofAttestation(text: string, options: VerifyOptions): Markup {
  return shown(verify(text, options), (attestation) => {
    const findings = gravestFirst(attestation).map((finding) => findingItem(finding));
    const title = `Authentic attestation${attestation.overall_passed ? '' : ' of a blocked run'}`;
    return markup`${banner(toneOfVerdict(attestation), title, `${headline(attestation)}.`)}
${gateTiles(attestation.gate_verdicts)}
${findings.length > 0 && markup`<h2>Findings</h2><div class="card">${findings}</div>`}
${whatItProves(contextClaims(attestation, options))}
<h2>Every leaf leads to the root</h2>${treeFigure(attestationTree(attestation))}`;
  });
}

function ofProof(text: string, options: VerifyOptions): Markup {
  return shown(verifyProof(text, options), (proof) => {
    const { gate, overall_passed } = proof;
    const title = `Authentic proof: ${gateName(gate.gate_id)} ${gateOutcome(gate.status)}`;
    const whole = `The run as a whole ${overall_passed ? 'passed' : 'was BLOCKED'}. The other six gates stay hidden.`;
    // One passing gate must not look like a passing run.
    const tone = gate.passed && !overall_passed ? 'warn' : toneOfStatus(gate.status);
    return markup`${banner(tone, title, whole)}
<h2>The path to the root</h2>${treeFigure(proofTree(proof))}
${whatItProves([...gateClaims(gate, overall_passed), ...contextClaims(proof, options)])}`;
  });
}
