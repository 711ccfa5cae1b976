import { counted } from '../../../text.ts';
import type { Observation } from '../../gate.ts';

/** One instance of something that only warns. */
export interface Instance {
  path: string;
  line?: number;
  /** A few words for it, such as the directive or the function's name, in backticks. */
  label?: string;
  code: string;
  /** Stands for the code in the finding's identity, where `code` is only a sample. */
  version?: string;
}

const SEPARATE_FILES = 3;
const SHOWN = 4;

/** One finding for each of the first few files, and one for all the rest. */
export function groupedByFile(instances: readonly Instance[], say: (count: number) => string): Observation[] {
  const groups = [...Map.groupBy(instances, ({ path }) => path).values()];
  const merged =
    groups.length > SEPARATE_FILES
      ? [...groups.slice(0, SEPARATE_FILES - 1), groups.slice(SEPARATE_FILES - 1).flat()]
      : groups;
  return merged.map((group) => {
    const others = new Set(group.map(({ path }) => path)).size - 1;
    const labels = [...new Set(group.flatMap(({ label }) => label ?? []))];
    const place = others ? `, here and in ${counted(others, 'other file')}` : '';
    const listed = labels.length
      ? `: ${labels.slice(0, SHOWN).join(', ')}${labels.length > SHOWN ? ' and more' : ''}`
      : '';
    return {
      message: `${say(group.length)}${place}${listed}.`,
      path: group[0]?.path,
      line: group[0]?.line,
      identity: group.map(({ code, version }) => version ?? code.trim()),
      excerpt: {
        after: group
          .slice(0, SHOWN)
          .map(({ code }) => code.trim())
          .join('\n'),
      },
    };
  });
}
