import { hash } from 'node:crypto';
import type { Sha256 } from './sha256.ts';

export const nodeSha256: Sha256 = {
  ofText: (text) => hash('sha256', text),
  ofHex: (hex) => hash('sha256', Buffer.from(hex, 'hex')),
};
