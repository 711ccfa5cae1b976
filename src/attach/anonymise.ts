const NEUTRAL_NAME = 'user';

// Matched in JSON text, where a backslash is doubled and a path may follow an escaped line break.
const BOUNDARY = String.raw`(?<=[^\w.~-]|\\[nrt])`;
const HOMES_FOLDER = String.raw`(?:(?:/mnt)?/[a-z])?/(?:home|Users)/|[A-Za-z]:(?:\\\\|/){1,4}Users(?:\\\\|/){1,4}`;
const ANY_HOME = String.raw`${BOUNDARY}(${HOMES_FOLDER})[\p{L}\p{M}\p{N}_.@-]+`;

/**
 * Takes people's names out of the home folders in a JSON text.
 * The paths stay absolute, so that a rule about `~/.ssh` or about leaving the workspace sees what it saw before.
 */
export function withoutHomePaths(json: string, ownHome: string): string {
  return withoutOwnHome(json, ownHome).replace(new RegExp(ANY_HOME, 'gu'), `$1${NEUTRAL_NAME}`);
}

/** The user's own home may lie anywhere and have spaces in it. */
function withoutOwnHome(json: string, home: string): string {
  const parts = home.split(/[\\/]/).filter(Boolean);
  // `/` and `/root` name nobody.
  if (parts.length < 2) return json;
  const root = /^[\\/]/.test(home) ? '/' : '';
  const asPath = root + parts.map(RegExp.escape).join(String.raw`(?:\\\\|/){1,4}`);
  // Claude Code names a project's folder after its path, with dashes for all but letters and digits.
  const asFolderName = home.replace(/[^A-Za-z0-9]/g, '-');
  return json
    .replace(
      new RegExp(String.raw`${asPath}(?![\w.-])`, 'gi'),
      root ? `/home/${NEUTRAL_NAME}` : `C:/Users/${NEUTRAL_NAME}`,
    )
    .replace(new RegExp(`${asFolderName}(?![A-Za-z0-9])`, 'g'), `-home-${NEUTRAL_NAME}`);
}
