import { AegisError } from '../errors.ts';

/** A document is not what it claims to be. Verification reports this as its result; to anything else it is an error. */
export class Rejection extends AegisError {}

export function ensure(holds: unknown, reason: string): asserts holds {
  if (!holds) throw new Rejection(reason);
}
