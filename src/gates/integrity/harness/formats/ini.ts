type Section = Record<string, string>;

/** Reads INI as Python's `configparser` does, where an indented line continues the value above it. */
export function parseIni(text: string): Record<string, Section> {
  const sections: Record<string, Section> = Object.create(null);
  let section: Section | undefined;
  let last: { key: string; indent: number } | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    const content = line.trim();
    if (!content || /^[#;]/.test(content)) continue;
    const indent = line.search(/\S/);
    if (section && last && indent > last.indent) {
      section[last.key] += `\n${content}`;
      continue;
    }
    const header = /^\[([^\]]+)\]/.exec(content)?.[1];
    const delimiter = content.search(/[=:]/);
    if (header) {
      section = sections[header] ??= Object.create(null);
      last = undefined;
    } else if (section && delimiter > 0) {
      last = { key: content.slice(0, delimiter).trim(), indent };
      section[last.key] = content.slice(delimiter + 1).trim();
    } else {
      throw new Error(`line ${index + 1} is neither a section nor a setting`);
    }
  }
  return sections;
}
