/**
 * Respells PowerShell or cmd so that a POSIX parser finds its commands and their arguments.
 * Blocks and parenthesised expressions become commands of their own, and control flow is lost.
 */
export function asPosix(script: string): string {
  return script
    .replace(/[`^]\r?\n/g, ' ')
    .replaceAll('\\', '/')
    .replace(/@\{[^{}\n]*\}/g, (table) => `'${table.replaceAll("'", '')}'`)
    .replace(/`"/g, '\\"')
    .replaceAll('`', '')
    .replace(/\$env:(\w+)|%([A-Za-z]\w+)%/gi, (_, variable?: string, cmdVariable?: string) =>
      `$${variable ?? cmdVariable}`.toUpperCase(),
    )
    .replace(/@(['"])\r?\n([^]*?)(?:\n\1@|$)/g, (_, _quote, body: string) => `'${body.replaceAll("'", `'\\''`)}'`)
    .replace(
      /'[^']*'?|"(?:[^"\\]|\\.)*"?|[$@]?[({]|[)}]|\b(?:if|elseif|else|for|while|do|function)\b(?= ?[({])/g,
      (token) => (/^['"]/.test(token) ? token : '\n'),
    )
    .replace(/^[ \t]*\$(\w+) *= *(?:(?=['"$])|([^\s]))/gm, (_, name: string, command?: string) =>
      command ? command : `${name}=`,
    )
    .replace(/(^|[;\n])[ \t]*(?:[&|;][ \t]*)+/g, '$1');
}
