import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { utf8 } from './encoding.ts';
import type { Sha256 } from './sha256.ts';

export const portableSha256: Sha256 = {
  ofText: (text) => bytesToHex(sha256(utf8(text))),
  ofHex: (hex) => bytesToHex(sha256(hexToBytes(hex))),
};
