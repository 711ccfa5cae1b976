import { bytesToHex } from '@noble/hashes/utils.js';
import { AegisError } from '../errors.ts';
import { fromBase64 } from './encoding.ts';

/** The DER of an Ed25519 key is one of these and then 32 bytes (RFC 8410). */
export const DER_PREFIX = { public: '302a300506032b6570032100', private: '302e020100300506032b657004220420' };

type KeyKind = keyof typeof DER_PREFIX;

const BLOCK = /-----BEGIN ([A-Z ]{1,40})-----([^-]*)-----END \1-----/g;
const MAKE_ONE = 'Make a pair with `aegis keygen`.';

/**
 * The raw Ed25519 keys in PEM text, as hex. Line breaks do not matter, since a secret store or a shell may turn
 * them into spaces or `\n`. No error quotes the text.
 */
export function rawKeys(text: string, kind: KeyKind, source: string): string[] {
  const fault = (problem: string) => new AegisError(`${source}: ${problem}`);
  const label = `${kind.toUpperCase()} KEY`;
  const blocks = [...text.matchAll(BLOCK)];
  const wanted = blocks.filter((block) => block[1] === label);
  if (!wanted.length) throw fault(describeOther(blocks[0]?.[1], kind, label));
  return wanted.map(([, , body = '']) => {
    const der = decode(body.replace(/\\{1,2}[nr]|\s/g, ''));
    if (der === undefined) throw fault('the key is damaged. Copy the whole file again.');
    if (der.startsWith(DER_PREFIX[kind]) && der.length === DER_PREFIX[kind].length + 64) return der.slice(-64);
    throw fault(`is not a whole Ed25519 key. ${MAKE_ONE}`);
  });
}

function decode(base64: string): string | undefined {
  try {
    return bytesToHex(fromBase64(base64));
  } catch {
    return undefined;
  }
}

function describeOther(found: string | undefined, kind: KeyKind, label: string): string {
  if (!found) return `holds no PEM ${kind} key. Give the whole file, from "-----BEGIN ${label}-----" to its END line.`;
  if (found === 'PUBLIC KEY') return 'is a public key. Signing needs the private one, aegis.key.';
  if (kind === 'public' && found.endsWith('PRIVATE KEY'))
    return 'is a private key. Verifying needs the public one, aegis.pub.';
  if (found === 'ENCRYPTED PRIVATE KEY') return 'is encrypted. Decrypt it with `openssl pkey`.';
  return `is a PEM "${found}", not an Ed25519 "${label}". ${MAKE_ONE}`;
}
