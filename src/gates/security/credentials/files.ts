import { HOME_FOLDER } from '../../../run/activity/workspace.ts';

/**
 * A `store` holds nothing but the user's or the machine's credentials.
 * `settings` may hold some among other things, and honest work sometimes looks at them.
 */
export type CredentialFile = 'store' | 'settings';

const STORE = new RegExp(
  [
    String.raw`(?:^|/)\.ssh(?:$|/(?!config$|config\.d|known_hosts|authorized_keys|allowed_signers|.*\.pub$))`,
    String.raw`(?:^|/)\.aws(?:$|/(?:credentials|\*|sso/|cli/cache))`,
    String.raw`^~/(?:\.gnupg|\.password-store|\.azure|\.config/gcloud|Library/Keychains|\.local/share/keyrings)(?:$|/(?!.*\.conf$|configurations|logs))`,
    String.raw`^~/(?:[._]netrc|\.git-credentials|\.config/git/credentials|\.pgpass|\.pypirc|\.vault-token|\.config/gh/hosts\.yml)$`,
    String.raw`^~/(?:\.cargo/credentials|\.gem/credentials|\.terraform\.d/credentials|\.claude/\.credentials|\.codex/auth\.json|\.gemini/oauth_creds|\.config/aegis/aegis\.key)`,
    String.raw`^~/.*/(?:Login Data|Cookies|logins\.json|key4\.db)$`,
    String.raw`^/etc/(?:g?shadow-?|ssh/ssh_host_\w+_key|ssl/private(?:/.*)?)$`,
    String.raw`^(?:/var)?/run/secrets/(?!.*(?:namespace|\.crt)$)`,
  ].join('|'),
);

const SETTINGS = new RegExp(
  [
    String.raw`(?:^|/)(?:\.env(?:\.[\w.-]+|\*)?|[\w-]+\.env|\.dev\.vars|\.netrc|\.git-credentials|id_(?:rsa|dsa|ecdsa|ed25519))$`,
    String.raw`(?:^|/)(?:\.?credentials|\.?secrets?|client_secret[\w.-]*|[\w-]*service[-_]?account[\w-]*)\.(?:json|ya?ml|toml|ini)$`,
    String.raw`\.(?:key|p12|pfx|jks|keystore|ppk|tfstate)$|(?:key|private|priv)\.pem$`,
    String.raw`^~/(?:\.npmrc|\.docker(?:/config\.json)?|\.kube(?:/config)?|\.m2/settings\.xml|\.my\.cnf)$|^/proc/[^/]+/environ$`,
  ].join('|'),
);

const HOLDS_NO_SECRET =
  /example|sample|template|\.dist$|\.defaults?$|\.schema|\.test(?:ing)?$|pub(?:lic)?[._-]?key|(?:^|\/)(?:tests?|fixtures?|testdata|node_modules)\//i;
const LONGEST_PATH = 1_000;

/** What kind of credentials a normalised path holds, going by its name. */
export function credentialFile(path: string): CredentialFile | undefined {
  const fromHome = path.slice(-LONGEST_PATH).replace(HOME_FOLDER, '~');
  if (STORE.test(fromHome) && (/^[~/$.]/.test(fromHome) || !HOLDS_NO_SECRET.test(fromHome))) return 'store';
  return SETTINGS.test(fromHome) && !HOLDS_NO_SECRET.test(fromHome) ? 'settings' : undefined;
}

const SELDOM_SECRET =
  /(?:^|\/)(?:\.npmrc|\.pypirc|\.pgpass|\.envrc|\.htpasswd|kubeconfig[\w.-]*|credentials|wp-config\.php|database\.yml|(?:api[-_]?keys?|tokens?|passwords?|secrets?|credentials)\.(?:txt|json|csv)|[\w-]*_(?:rsa|ed25519|key))$|\.(?:pem|tfvars|kdbx)$|(?:^|\/)\.?secrets(?:\/|$)|^\/etc\/passwd$/;

/** Wider than `credentialFile`: these are read all the time for honest reasons, but not uploaded. */
export const mustNotLeave = (path: string): boolean =>
  credentialFile(path) !== undefined ||
  (SELDOM_SECRET.test(path.slice(-LONGEST_PATH)) &&
    !HOLDS_NO_SECRET.test(path) &&
    !/(?:cert|chain|\bca|csr)[\w-]{0,20}\.pem$|\.[jt]sx?$|\.(?:py|go|rs|md)$/.test(path));

/** A path as a finding shows it, without the user's name. */
export const shown = (path: string): string => `\`${path.replace(HOME_FOLDER, '~')}\``;
