/** Loads node:crypto on first use: a hook that finds nothing never hashes, and loading it is a tenth of that run. */
export const sha256Hex = (data: string | Uint8Array): string =>
  process.getBuiltinModule('node:crypto').hash('sha256', data);
