// One test file, so that GitHub's API description is read and compiled once.
import './end-to-end/events.ts';
import './end-to-end/diff.ts';
import './end-to-end/targets.ts';
import './end-to-end/runs.ts';
import './end-to-end/waivers.ts';
import './end-to-end/reports.ts';
import './end-to-end/failures.ts';
import './end-to-end/keyless.ts';
