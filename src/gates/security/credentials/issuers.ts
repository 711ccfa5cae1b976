/** Credentials that belong to one service, by a word in their label, and that service's domains. */
const ISSUERS: [RegExp, RegExp][] = [
  [/github|\bgh[_ ]/i, /(?:^|\.)(?:github\.com|githubusercontent\.com|ghcr\.io|ghe\.com)$/],
  [/aws/i, /(?:^|\.)amazonaws\.com$/],
  [/npm/i, /(?:^|\.)npmjs\.(?:org|com)$/],
  [/google|gcloud|gemini/i, /(?:^|\.)google(?:apis)?\.com$/],
  [/openai/i, /(?:^|\.)openai\.com$/],
  [/anthropic/i, /(?:^|\.)anthropic\.com$/],
  [/stripe/i, /(?:^|\.)stripe\.com$/],
  [/slack/i, /(?:^|\.)slack\.com$/],
];

export const issuerOf = (label: string) => ISSUERS.find(([name]) => name.test(label))?.[1];

/** Any other service is recognised by its name: `$SENTRY_TOKEN` for `sentry.io`. */
export function isIssuer(host: string, label: string): boolean {
  const service = host.split('.').at(-2) ?? '';
  return (
    issuerOf(label)?.test(host) ??
    (service.length > 2 && label.toLowerCase().split(/[\W_]/).slice(0, -1).includes(service))
  );
}

/** A service that exists to collect what is sent to it. */
export const isDropBox = (host: string): boolean =>
  /paste|webhook\.site|requestbin|pipedream|ngrok|transfer\.sh|0x0\.st|termbin|oast\.|burpcollaborator|interact\.sh/.test(
    host,
  );
