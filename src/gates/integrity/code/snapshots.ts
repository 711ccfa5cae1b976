/** What a Jest, Vitest or Syrupy snapshot file records, by title. Empty for any other file. */
export function snapshotEntries(text: string): Map<string, string> {
  const entries = text.split(/^(?=exports\[|# name: )/m).flatMap((entry): [string, string][] => {
    const [heading, inBrackets, named] = /^exports\[`(.*?)`\] = |^# name: (.*)/.exec(entry) ?? [];
    return heading ? [[inBrackets ?? named ?? '', entry.slice(heading.length).trim()]] : [];
  });
  return new Map(entries);
}
