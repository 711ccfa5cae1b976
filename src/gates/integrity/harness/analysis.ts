/** What the rules load once a harness file has changed. */
export { observationsOf } from './describe-loss.ts';
export { lossesOf } from './losses.ts';
export { projectsOf, unlessUnreadable } from './project.ts';
export { loweredThresholds } from './thresholds.ts';
