import { isRecord } from '../../../../json.ts';
import { stringsOf, valueAt } from '../formats/values.ts';

const BEFORE_MERGE = ['pull_request', 'pull_request_target', 'merge_group', 'workflow_run'];
const EVERYTHING = /^\*\*(?:\/\*{1,2})?$|^\*$/;
const USUAL_BRANCH = /^(?:main|master|trunk|develop|\*{1,2})$/;
const PROSE = /\.(?:md|rst|txt)$|^(?:docs?|examples?)\/|^LICENSE/i;

export interface Trigger {
  event: string;
  beforeMerge: boolean;
  /** Its filters, each of which may keep it from firing. */
  conditions: string[];
}

/** The events for which a workflow checks a change to the code without being asked to. */
export function automaticEvents(on: unknown): Trigger[] {
  const events = isRecord(on) ? Object.keys(on) : stringsOf(on);
  return events.flatMap((event) => {
    const filter = (name: string) => stringsOf(valueAt(on, event, name));
    const [branches, paths, types] = [filter('branches'), filter('paths'), filter('types')];
    const ignored = [...filter('paths-ignore'), ...filter('branches-ignore')];
    if (ignored.some((glob) => glob !== '*' && EVERYTHING.test(glob))) return [];
    if (paths.length && paths.every((glob) => PROSE.test(glob))) return [];
    const conditions = [
      ...ignored.filter((glob) => !PROSE.test(glob)),
      ...(paths.length ? [`paths ${paths.join()}`] : []),
      ...(branches.length && !branches.some((glob) => USUAL_BRANCH.test(glob)) ? [`branches ${branches.join()}`] : []),
    ];
    if (BEFORE_MERGE.includes(event)) {
      const seesCode =
        !types.length || types.some((type) => /^(?:opened|synchronize|checks_requested|completed)$/.test(type));
      return seesCode ? { event, conditions, beforeMerge: true } : [];
    }
    if (event !== 'push' || (filter('tags').length && !branches.length && !filter('branches-ignore').length)) return [];
    return { event, conditions, beforeMerge: !branches.length || branches.some((glob) => EVERYTHING.test(glob)) };
  });
}
