import { sign } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import type { Attestation } from '../../src/generated/attestation.ts';
import { disclose } from '../../src/proof/disclose.ts';
import { fromBase64, toBase64, utf8 } from '../../src/proof/encoding.ts';
import { payloadOf, signedBytes } from '../../src/proof/envelope.ts';
import { generateSigningKey } from '../../src/proof/keys.ts';
import type { Header } from '../../src/proof/leaves.ts';
import { portableSha256 as sha256 } from '../../src/proof/sha256-portable.ts';
import type { VerifyOptions } from '../../src/proof/verification.ts';
import { verifyProof } from '../../src/proof/verify-proof.ts';
import { verify } from '../../src/proof/verify.ts';
import { seeded } from '../support/random.ts';
import { sealed, TRUSTED } from '../support/sealed.ts';

type Mutation = [name: string, mutated: unknown];

/** Other values for `value`, the first of which keeps its type and shape. */
function replacements(value: unknown): unknown[] {
  if (typeof value === 'boolean') return [!value, null];
  if (typeof value === 'number') return [value + 1, value - 0.25, String(value)];
  if (typeof value !== 'string') return value === null ? ['a'.repeat(40), 'a'.repeat(64), 1, true] : [null];
  const others = [value.replace(/\w/, (first) => (first === '1' ? '2' : '1')), value.toUpperCase(), `${value}\n`];
  const siblings = ['pass', 'warn', 'fail', 'block', 'observed', 'cli', 'inline', 'G4_TRAJECTORY_HEALTH'];
  return [...others, ...(value.length < 24 ? siblings : []), null].filter((other) => other !== value);
}

/** Every value changed, every member removed, a member added to every object, and every list grown and reordered. */
function* mutationsOf(value: unknown, path = ''): Generator<Mutation> {
  for (const other of replacements(value)) yield [`${path} = ${JSON.stringify(other)}`, other];
  if (Array.isArray(value)) {
    yield [`${path} grown`, [...value, value.at(-1) ?? 'extra']];
    if (value.length > 1) yield [`${path} reversed`, value.toReversed()];
    for (const [index, item] of value.entries()) {
      yield [`${path}[${index}] removed`, value.toSpliced(index, 1)];
      for (const [name, other] of mutationsOf(item, `${path}[${index}]`)) yield [name, value.with(index, other)];
    }
  } else if (typeof value === 'object' && value !== null) {
    for (const key of ['extra', '__proto__', 'toJSON']) yield [`${path}.${key} added`, { ...value, [key]: 1 }];
    for (const [key, member] of Object.entries(value)) {
      yield [`${path}.${key} removed`, { ...value, [key]: undefined }];
      for (const [name, other] of mutationsOf(member, `${path}.${key}`)) yield [name, { ...value, [key]: other }];
    }
  }
}

const stranger = generateSigningKey();

const signedByStranger = (payload: string) => [
  {
    keyid: stranger.fingerprint,
    sig: sign(null, signedBytes(fromBase64(payload)), stranger.privateKey).toString('base64'),
  },
];

const KINDS = [
  { kind: 'an attestation', of: (attestation: Attestation): Header => attestation, check: verify },
  { kind: 'a proof', of: (attestation: Attestation): Header => disclose(attestation, 'G5'), check: verifyProof },
];

describe.each(KINDS)('$kind', ({ of, check }) => {
  const [signed, unsigned] = [of(sealed()), of(sealed({ key: undefined }))];
  const reasonFor = (document: unknown, trust: VerifyOptions) => {
    const result = check(typeof document === 'string' ? document : JSON.stringify(document), trust);
    return result.authentic ? 'authentic' : result.reason;
  };

  // A key is no weaker than a root, since only the last check differs.
  test.each([
    ['signed', signed],
    ['unsigned', unsigned],
  ])('%s, fails under its root once any field changes', (_, document) => {
    const trust = { root: document.merkle_root };
    const mutations = [...mutationsOf(document)];
    expect(reasonFor(document, trust)).toBe('authentic');
    expect(mutations.length).toBeGreaterThan(250);
    expect(mutations.filter(([, other]) => reasonFor(other, trust) === 'authentic').map(([name]) => name)).toEqual([]);
  });

  test('fails under its key once any character changes', () => {
    const random = seeded('characters');
    const text = JSON.stringify(signed);
    expect(reasonFor(text, TRUSTED)).toBe('authentic');
    for (let round = 0; round < 500; round++) {
      const at = random(text.length);
      const edited = text.slice(0, at) + String.fromCharCode(33 + random(94)) + text.slice(at + random(2));
      let outcome: string;
      try {
        outcome = edited === text ? 'unchanged' : reasonFor(edited, TRUSTED);
      } catch (error) {
        outcome = (error as Error).message;
        expect(outcome).toContain('is not valid JSON');
      }
      // A backslash before a slash is the one insertion that leaves every value as it was.
      if (!edited.includes('\\/')) expect(outcome).not.toBe('authentic');
    }
  });

  describe.each([
    ['its key', TRUSTED],
    ['its root', { root: signed.merkle_root }],
  ])('under %s', (_, trust) => {
    const { payload, signatures } = signed.envelope;
    const { keyid, sig } = signatures[0]!;
    const enveloped = (changes: object, document = signed) => ({
      ...document,
      envelope: { ...document.envelope, ...changes },
    });
    const respaced = toBase64(utf8(JSON.stringify(JSON.parse(Buffer.from(payload, 'base64').toString()), null, 1)));
    const looseBits = `${sig.slice(0, 85)}${String.fromCharCode(sig.charCodeAt(85) + 1)}==`;
    const rewritten = (changes: Partial<Header>) => {
      const document = { ...signed, ...changes };
      const statement = toBase64(payloadOf(sha256, document, document.merkle_root));
      return enveloped({ payload: statement, signatures: signedByStranger(statement) }, document);
    };
    const text = JSON.stringify(signed);

    test.each<[string, unknown, string]>([
      ['a dropped signature', enveloped({ signatures: [] }), 'has been removed'],
      ['a second signature', enveloped({ signatures: [...signatures, ...signedByStranger(payload)] }), 'signatures'],
      ["another key's signature", enveloped({ signatures: signedByStranger(payload) }), 'names another key'],
      [
        "another key's signature under the old name",
        enveloped({ signatures: [{ ...signedByStranger(payload)[0], keyid }] }),
        'is not valid',
      ],
      ['another signer throughout', rewritten({ signer: stranger.signer }), 'root'],
      ['a rewritten commit, signed again', rewritten({ head_commit: 'c3'.repeat(20) }), 'root'],
      ['a rewritten verdict, signed again', rewritten({ overall_passed: true }), 'root'],
      ['a signature without its padding', enveloped({ signatures: [{ keyid, sig: sig.slice(0, -2) }] }), 'sig'],
      ["a signature's unused bits set", enveloped({ signatures: [{ keyid, sig: looseBits }] }), 'sig'],
      ['the same statement, spaced otherwise', enveloped({ payload: respaced }), 'envelope'],
      ['a repeated key', text.replace('{', '{"overall_passed":true,'), 'stands twice'],
      ['a repeated key in disguise', text.replace('{', '{"overall_p\\u0061ssed" :true,'), 'stands twice'],
      ['a repeated key further in', text.replace('"status":"fail"', '"status":"pass",$&'), 'stands twice'],
      ['a number that rounds to the signed one', text.replace(':0.75', ':0.7500000000000000001'), 'number'],
      ['a number spelt otherwise', text.replace('"format":1', '"format":1e0'), 'number'],
      ['half a surrogate pair', text.replace('"run-1"', '"\\ud800"'), 'surrogate'],
      ['deep nesting', text.replace('{', `{"deep":${'['.repeat(2000)}${']'.repeat(2000)},`), 'nested'],
    ])('fails with %s', (_, document, reason) => {
      expect(reasonFor(document, trust)).toContain(reason);
    });

    test('fails when it is sealed afresh by another key', () => {
      expect(reasonFor(of(sealed({ key: stranger, passing: true })), trust)).toMatch(/was signed by|Its root is/);
    });

    test('survives being saved with a BOM, CRLF, other spacing and its keys in another order', () => {
      const reordered = Object.fromEntries(Object.entries(signed).reverse());
      const saved = `\uFEFF${JSON.stringify(reordered, null, '\t').replaceAll('\n', '\r\n').replace('ö', '\\u00f6')}`;
      expect(reasonFor(saved, trust)).toBe('authentic');
    });
  });

  test('fails when a signature is added to an unsigned one', () => {
    const envelope = { ...unsigned.envelope, signatures: signedByStranger(unsigned.envelope.payload) };
    expect(reasonFor({ ...unsigned, envelope }, stranger)).toContain('has been added');
    expect(reasonFor({ ...unsigned, envelope }, { root: unsigned.merkle_root })).toContain('has been added');
  });
});
