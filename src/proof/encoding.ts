import canonicalize from 'canonicalize';

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** RFC 8785 JSON. Throws on what has none: a lone surrogate, NaN or an infinity. */
export const canonicalJson = (value: unknown): string => canonicalize(value) as string;

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (const byte of bytes) binary += String.fromCharCode(byte);
  return btoa(binary);
}

export const fromBase64 = (text: string): Uint8Array => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
