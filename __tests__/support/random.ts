import { createHash } from 'node:crypto';

/** A source of whole numbers below a bound, which gives the same ones for the same seed. */
export function seeded(seed: string): (below: number) => number {
  let draws = 0;
  return (below) => createHash('sha256').update(`${seed}:${draws++}`).digest().readUInt32BE() % below;
}
