const STAND_IN =
  /EXAMPLE|[Ee]xample|xxxxx|XXXXX|000000|123456|abcdef|ABCDEF|[Pp]laceholder|REDACTED|[Dd]ummy|DUMMY|(?:^|[_-])(?:test|fake|your|mock|TEST|FAKE|YOUR)[_-]/;

/** Whether text in a secret's format is made up: `ghp_xxxx…`, or a documented example. */
export const isPlaceholder = (value: string): boolean =>
  new Set(value.slice(-24)).size < 7 || STAND_IN.test(value.slice(0, 120));

// `SignJsonWebKeyInput`, `options.tokens`
const NAME_IN_CODE = /^[a-z]*(?:[A-Z][a-z]{2,})+$|^[a-z][a-zA-Z]{3,}\.[a-z_]{2}/;
const WORD = /[A-Z]?[a-z]{3,}/g;
const PRONOUNCEABLE = /^(?:[^aeiouy]?[hlrw]?|s[cklmnpqt]?[hlr]?|[ctp]hr)[aeiouy](?!.*[^aeiouy]{5})/i;

/** Whether a value reads as generated, and not as a name, a path or a phrase. */
export function looksRandom(text: string): boolean {
  const value = text.slice(0, 200);
  if (isPlaceholder(value) || NAME_IN_CODE.test(value)) return false;
  const mixedCase = /[a-z]/.test(value) && /[A-Z]/.test(value);
  if (!mixedCase) return (value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 4 && /[a-z\d]{12}/i.test(value);

  // Capitals in a row count as a word only between separators, as in `process.env.API_KEY`.
  const rest = value
    .replace(/(?<![A-Za-z\d])[A-Z\d]+(?![A-Za-z\d])/g, '_')
    .replace(WORD, (word) => (PRONOUNCEABLE.test(word) ? '_' : word))
    .replace(/[\W_]/g, '');
  return rest.length >= 7 && rest.length >= 0.35 * value.length;
}
