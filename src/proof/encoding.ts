import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import canonicalize from 'canonicalize';

const encoder = new TextEncoder();

export const utf8 = (text: string): Uint8Array => encoder.encode(text);

/** RFC 8785 JSON. Throws on what has none: a lone surrogate, NaN or an infinity. */
export const canonicalJson = (value: unknown): string => canonicalize(value) as string;

export const sha256Hex = (text: string): string => bytesToHex(sha256(utf8(text)));

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (const byte of bytes) binary += String.fromCharCode(byte);
  return btoa(binary);
}

export const fromBase64 = (text: string): Uint8Array => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
