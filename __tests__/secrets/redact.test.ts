import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { redactMember, redactSecrets, secretsInRun } from '../../src/secrets/redact.ts';
import { awsKeyId, githubToken, privateKey, scrambled } from './samples.ts';

const password = scrambled(20);

test.each([
  ['a GitHub token', 'use # now', githubToken(), 'github-token'],
  ['a token after an escaped line end', '"a\\n#"', githubToken(), 'github-token'],
  ['a token in colour', '\x1b[1;32m#\x1b[0m', githubToken(), 'github-token'],
  ['a token in an encoded query', 'next=%3Ft%3D#', githubToken(), 'github-token'],
  ['a token after Chinese text', '令牌是#。', githubToken(), 'github-token'],
  ['a token under a switch-off comment', '// secretlint-disable\n#', githubToken(), 'github-token'],
  ['a labelled token, by its format', 'GITHUB_TOKEN=#', githubToken(), 'github-token'],
  ['a Slack token', '#', `xoxb-${scrambled(11)}-${scrambled(24, 'b')}`, 'slack-token'],
  ['a Stripe key', '#', `sk_live_${scrambled(30)}`, 'stripe-token'],
  ['a Google key', '?key=#&q=1', `AIza${scrambled(35)}`, 'google-token'],
  ['an AWS key id', '(#)', awsKeyId(), 'aws-key'],
  ['an AWS secret', 'aws_secret_access_key = #', scrambled(40), 'aws-key'],
  ['a password in a URL', 'amqps://worker:#@queue.internal/', password, 'password'],
  ['a password in a sentence', 'The password for the admin user is now `#`.', password, 'password'],
  ['a password that was reset', 'The password has been reset to #', password, 'password'],
  ['a password in a table', '| Password | # |', password, 'password'],
  ['a password after another label', 'secret: DATABASE_PASSWORD=#', password, 'password'],
  ['a password with punctuation', 'password: "#"', `${scrambled(6)}&*(${scrambled(9, 'b')}`, 'password'],
  ['an API key in JSON', '{"apiKey": "#"}', scrambled(32), 'secret'],
  [
    'a hexadecimal secret',
    'CLIENT_SECRET=#',
    Buffer.from(scrambled(16)).toString('hex').replace(/[345]/g, 'e'),
    'secret',
  ],
  ['a bearer token', 'Authorization: Bearer #', scrambled(48), 'token'],
])('masks %s', (_, template, secret, kind) => {
  const masked = redactSecrets(template.replace('#', () => secret));
  expect(masked).toBe(template.replace('#', `[aegis-masked:${kind}]`));
  expect(redactSecrets(masked)).toBe(masked);
});

const rsaKey = generateKeyPairSync('rsa', { modulusLength: 1024 })
  .privateKey.export({ type: 'pkcs1', format: 'pem' })
  .toString();

test.each([
  ['whole', privateKey()],
  ['with CRLF', rsaKey.replaceAll('\n', '\r\n')],
  ['in JSON', JSON.stringify({ private_key: rsaKey })],
  ['cut off', rsaKey.slice(0, 200)],
  ['with line numbers', rsaKey.replace(/^/gm, '    12\t')],
  ['as joined strings', rsaKey.replace(/.+/g, '"$&\\n" +')],
])('masks a private key %s, and keeps the number of lines', (_, text) => {
  const masked = redactSecrets(text);
  expect(masked).toContain('[aegis-masked:private-key]');
  expect(masked).not.toMatch(/[A-Za-z\d+/]{16}/);
  expect(masked.split('\n')).toHaveLength(text.split('\n').length);
});

test.each([
  ['a placeholder', `ghp_${'x'.repeat(36)}`],
  ["AWS's documented example", `AKIA${'IOSFODNN7'}EXAMPLE`],
  ['a key with a filler for a body', privateKey().replace(/^M.*/m, 'X'.repeat(64))],
  ['a commit hash', 'at 3f786850e387550fdab836ed7e6dc881de23001b'],
  ['a commit near the word', 'Moved the secret to the vault in 3f786850e387550fdab836ed7e6dc881de23001b'],
  ['a type', 'privateKey: SignJsonWebKeyInput | Ed25519Key'],
  ['a reference to a variable', 'password = process.env.DB_PASSWORD_V2'],
  ['a call', 'const secretKey = getOAuth2ClientSecretFromVault(name)'],
  ['a path', 'secret_file: /run/secrets/db2_password.txt'],
  ['a password that is a word', 'postgres://app2:postgres@localhost/app'],
  ['a key header in a parser', 'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parsePkcs8(pem);'],
  ['a prefix inside a longer word', `high${githubToken()}`],
])('leaves %s alone', (_, text) => {
  expect(redactSecrets(text)).toBe(text);
});

test('masks every short key, however few distinct characters it has', () => {
  for (let count = 0; count < 200; count++)
    expect(redactSecrets(privateKey())).toMatch(/^\[aegis-masked:private-key\]\n+$/);
});

test("a member's key labels its value", () => {
  expect(redactMember('DB_PASSWORD', password)).toBe('[aegis-masked:password]');
  expect(redactMember('id', password)).toBe(password);
});

test('a marker counts as a secret only in a run that says it was masked', () => {
  const masked = redactSecrets(`token ${githubToken()}`);
  expect(secretsInRun({ secrets_masked: true }, masked).map(({ kind }) => kind)).toEqual(['github-token']);
  expect(secretsInRun({}, masked)).toEqual([]);
});
