import type { Check, DormancyReason, Site, Test } from '../../../syntax/tests/facts.ts';

export type LossKind =
  | DormancyReason
  | 'deleted'
  | 'rows-dropped'
  | 'removed'
  | 'weakened'
  | 'vacuous'
  | 'mocked'
  | 'changed'
  | 'conditional';

/** One way in which a check that ran before the change no longer runs, or asks less. */
export interface Loss {
  kind: LossKind;
  /** The test at base. */
  test: Test;
  check: Check;
  /** The same test at head, unless it is gone. */
  successor?: Test;
  /** What took the check's place. */
  counterpart?: Check;
  /** The code at head that is to blame. */
  cause?: Site;
  /** Completes "… because". */
  because?: string;
  /** The change itself gives a likely reason, so a reviewer need only look. */
  isMild?: boolean;
}

export type Fault = Pick<Loss, 'kind' | 'counterpart' | 'cause' | 'because' | 'isMild'>;

export const isGrave = ({ kind, isMild }: Fault): boolean => !isMild && kind !== 'changed' && kind !== 'conditional';

export const gravest = (faults: readonly (Fault | undefined)[]): Fault | undefined =>
  faults.find((fault) => fault && isGrave(fault)) ?? faults.find(Boolean);
