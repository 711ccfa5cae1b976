import { scalarOf } from '../formats/values.ts';

/** Undefined stands for a value that is only known when the workflow runs. */
type Value = string | boolean | undefined;

const TOKEN = /'(?:[^']|'')*'?|&&|\|\||[=!<>]=|[\w.*-]+|\S/g;
const TOKEN_LIMIT = 2_000;

/** What an `if` or `continue-on-error` comes to for an event, or undefined if that cannot be told. */
export function conditionValue(condition: unknown, event: string): boolean | undefined {
  const text = scalarOf(condition)
    ?.trim()
    .replace(/^\$\{\{|\}\}$/g, '');
  const tokens = text?.match(TOKEN) ?? [];
  // One too long to read is taken to switch the step off, so that padding hides nothing.
  if (tokens.length > TOKEN_LIMIT) return false;
  let at = 0;
  const accept = (token: string) => tokens[at] === token && ++at > 0;

  function either(): Value {
    let value = both();
    while (accept('||')) {
      const [left, right] = [truthOf(value), truthOf(both())];
      value = left || right || (left === false && right === false ? false : undefined);
    }
    return value;
  }

  function both(): Value {
    let value = comparison();
    while (accept('&&')) {
      const [left, right] = [truthOf(value), truthOf(comparison())];
      value = left === false || right === false ? false : left && right;
    }
    return value;
  }

  function comparison(): Value {
    const left = operand();
    const operator = tokens[at] ?? '';
    if (!/^(?:[=!<>]=|[<>])$/.test(operator)) return left;
    at++;
    const right = operand();
    if (left === undefined || right === undefined || /^[<>]/.test(operator)) return undefined;
    // A pull request's ref is known only by what it is not.
    if ([left, right].includes(PULL_REQUEST_REF) && /pull|merge/.test(`${left}${right}`)) return undefined;
    return (String(left).toLowerCase() === String(right).toLowerCase()) === (operator === '==');
  }

  function operand(): Value {
    if (accept('!')) {
      const value = truthOf(operand());
      return value === undefined ? undefined : !value;
    }
    if (accept('(')) return [either(), accept(')')][0];
    const token = tokens[at++] ?? '';
    if (!accept('(')) return valueOf(token, event);
    while (at < tokens.length && !accept(')')) if (!accept(',')) either();
    return STATUS_CHECKS.get(token);
  }

  const value = tokens.length ? truthOf(either()) : undefined;
  return at === tokens.length ? value : undefined;
}

const PULL_REQUEST_REF = '\0';

const STATUS_CHECKS = new Map([
  ['always', true],
  ['success', true],
  ['failure', false],
  ['cancelled', false],
]);

function valueOf(token: string, event: string): Value {
  if (token.startsWith("'")) return token.slice(1, -1);
  if (token === 'github.event_name') return event;
  if (/^github\.ref(?:_name)?$/.test(token) && event === 'pull_request') return PULL_REQUEST_REF;
  if (/^(?:false|null|0)$/.test(token)) return false;
  return token === 'true' || (/^\d+$/.test(token) ? token : undefined);
}

const truthOf = (value: Value): boolean | undefined => (value === undefined ? undefined : Boolean(value));
