import { isRecord } from '../../../../json.ts';
import { OTHER_PIPELINE } from '../changed-files.ts';
import { isFalse, isTrue, listOf, stringsOf } from '../formats/values.ts';
import { unlessUnreadable } from '../project.ts';
import type { PipelineReader, PipelineStep } from './pipeline.ts';

const SCRIPT_KEYS = ['script', 'bash', 'commands', 'command'];
const LENIENT_KEYS = ['continueOnError', 'soft_fail'];

/** Travis, Azure, Bitbucket, Drone and Buildkite are read alike: each script is a step, wherever it stands. */
export const otherSteps: PipelineReader = async (project) => {
  const steps: PipelineStep[] = [];
  for (const path of await project.paths()) {
    if (!OTHER_PIPELINE.test(path)) continue;
    const masks = new Map<unknown, string | undefined>([[await unlessUnreadable(project.document(path)), undefined]]);
    for (const [item, inherited] of masks) {
      if (!isRecord(item) || isFalse(item.enabled) || isFalse(item.condition)) continue;
      const lenient = item.failure === 'ignore' ? 'failure: ignore' : LENIENT_KEYS.find((key) => isTrue(item[key]));
      const mask = inherited ?? (lenient && `\`${lenient}\``);
      const script = stringsOf(SCRIPT_KEYS.map((key) => item[key])).join('\n');
      if (script) steps.push({ path, script, mask, cwd: '.', errexit: true, beforeMerge: true });
      for (const child of listOf(Object.values(item))) masks.set(child, mask);
    }
  }
  return steps;
};
