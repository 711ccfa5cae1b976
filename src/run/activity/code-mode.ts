const STRING = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`(?:[^`\\]|\\[^])*`?/g;
const KEY_BEFORE = /(\w+)["']? ?: ?$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** The commands and patches that a Codex code-mode script hands to its tools, where they are string literals. */
export function callsInCode(code: string): { scripts: { text: string; directory?: string }[]; patches: string[] } {
  const scripts: { text: string; directory?: string }[] = [];
  const patches: string[] = [];
  for (const { 0: literal, index } of code.matchAll(STRING)) {
    const key = KEY_BEFORE.exec(code.slice(Math.max(0, index - 16), index))?.[1];
    const text = literal.slice(1, -1).replace(/\\([^])/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped);
    const latest = scripts.at(-1);
    if (key === 'cmd' || key === 'command') scripts.push({ text });
    else if (key === 'workdir' && latest) latest.directory = text;
    else if (text.trimStart().startsWith('*** Begin Patch')) patches.push(text);
  }
  return { scripts, patches };
}
