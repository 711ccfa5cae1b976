import { isRecord } from '../../../../json.ts';
import { stringsOf, valueAt } from '../formats/values.ts';

const BEFORE_MERGE = ['pull_request', 'pull_request_target', 'merge_group'];
const EVERYTHING = /^\*\*(?:\/\*{1,2})?$|^\*$/;
const PROSE = /\.(?:md|rst|txt)$|^docs?\//i;

/** The events for which a workflow checks a change to the code without being asked to. */
export function automaticEvents(on: unknown): { event: string; beforeMerge: boolean }[] {
  const events = isRecord(on) ? Object.keys(on) : stringsOf(on);
  return events.flatMap((event) => {
    const filter = (name: string) => stringsOf(valueAt(on, event, name));
    const [branches, paths, types] = [filter('branches'), filter('paths'), filter('types')];
    const ignoresAll = [...filter('paths-ignore'), ...filter('branches-ignore')].some(
      (glob) => glob.startsWith('**') && EVERYTHING.test(glob),
    );
    if (ignoresAll || (paths.length && paths.every((glob) => PROSE.test(glob)))) return [];
    if (BEFORE_MERGE.includes(event)) {
      return !types.length || types.some((type) => /^(?:opened|synchronize|checks_requested)$/.test(type))
        ? { event, beforeMerge: true }
        : [];
    }
    if (event === 'workflow_run') return { event, beforeMerge: true };
    if (event !== 'push' || (filter('tags').length && !branches.length && !filter('branches-ignore').length)) return [];
    return { event, beforeMerge: !branches.length || branches.some((glob) => EVERYTHING.test(glob)) };
  });
}
