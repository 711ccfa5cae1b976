import { TOKEN_FORMATS } from '../generated/token-formats.ts';

export interface Shape {
  kind: string;
  /** The secret itself, with no capturing group. */
  pattern: string;
}

// Whatever stands between the lines of a key: line ends, escaped or not, quotes, and an editor's line numbers.
const KEY_LINE_BREAK = String.raw`(?:\\[nrt]|(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,80}[\n\\]|[^A-Za-z]){0,40}?`;
const KEY_LABEL = '[A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----';

/** Secrets whose own text shows what they are. */
export const SELF_EVIDENT: Shape[] = [
  ...TOKEN_FORMATS.map(([vendor, pattern]) => ({ kind: `${vendor}-token`, pattern })),
  { kind: 'aws-key', pattern: String.raw`(?:AKIA|ASIA)[A-Z2-7]{16}\b` },
  { kind: 'google-token', pattern: String.raw`AIza[\w-]{35}(?![\w-])|ya29\.[\w-]{60,2000}` },
  { kind: 'anthropic-token', pattern: String.raw`sk-ant-[a-z]{3,5}\d\d-[\w-]{80,200}` },
  { kind: 'pypi-token', pattern: String.raw`pypi-AgE[\w-]{60,1000}` },
  {
    kind: 'private-key',
    pattern:
      `-----BEGIN${KEY_LABEL}(?:${KEY_LINE_BREAK}[A-Za-z0-9+/=]{32,20000}(?![A-Za-z0-9+/=])){1,400}` +
      String.raw`(?:[^-]{0,80}-----END${KEY_LABEL})?`,
  },
];

const NAME = String.raw`password(?: [a-z]{1,12}){1,6}? (?:is|to|as)|pass(?:word|wd|phrase)|_pass\b|_pwd|(?:secret[ _-]?)?(?:api|access|private|signing|account|auth|secret|encryption|master)[ _-]?key|secret|token|bearer|credential`;
const REST_OF_NAME = String.raw`[\w-]{0,24}(?: (?:for|of|to|on)(?: [\w.@\x60'-]{1,30}){1,4}?)?`;
const CONNECTIVE = String.raw`(?:[ \t"'\x60*:=>|\\]{1,8}(?:(?:is|was|to|now|set)[ "'\x60*:]{1,5}){0,3})`;

// An `=` is padding at a value's end. Further in, it follows another label.
const BARE_VALUE = String.raw`[A-Za-z0-9][\w+/!@#%^~.-]{10,2000}[\w+/]={0,2}`;
const QUOTED_VALUE = String.raw`(?<=pass\w{0,6}["']? ?[:=] ?["'])[^\s"'\\<>{}[\]]{10,100}(?=["'])`;

/** A value that only its label marks as a secret. The first group is the label, and the second the value. */
export const LABELLED = String.raw`((?:${NAME})${REST_OF_NAME}${CONNECTIVE})(${QUOTED_VALUE}|${BARE_VALUE})`;

/** The password in `scheme://user:password@host`, grouped likewise. */
export const IN_URL = String.raw`(://[^\s:/@]{0,100}:)([^\s/@'"<>{}$\[\]]{8,200})(?=@[\w\[])`;
