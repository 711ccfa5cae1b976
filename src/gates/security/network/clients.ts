import type { Command } from '../../../syntax/shell/command.ts';
import { hasOption, parseArguments, valuesOf } from '../../../syntax/shell/options.ts';
import { SSH_VALUED } from '../../../syntax/shell/wrappers.ts';

/** Where a client connects, and what it sends. */
export interface Request {
  addresses: readonly string[];
  /** Local files that it uploads, as written. */
  files?: readonly string[];
  /** Text that it sends as data, its addresses included. */
  payload?: readonly string[];
  /** Text that it signs in with. */
  headers?: readonly string[];
  /** It sends its standard input. */
  sendsInput?: boolean;
}

type Client = (command: Command) => Request | undefined;

const CURL_DATA =
  '-d --data --data-ascii --data-binary --data-raw --data-urlencode --json -F --form --form-string --url-query -A --user-agent -e --referer';
const CURL_SIGN_IN = '-H --header -u --user -b --cookie --oauth2-bearer';
const CURL_VALUED = `${CURL_DATA} ${CURL_SIGN_IN} -T --upload-file --url -x --proxy --resolve --connect-to -X --request -o --output --output-dir -m --max-time --connect-timeout -w --write-out -c --cookie-jar -D --dump-header -K --config -E --cert --key --cacert --capath -r --range -C --continue-at --retry --retry-delay --retry-max-time --max-redirs --limit-rate --proto --noproxy --unix-socket --netrc-file --interface --aws-sigv4`;

function curl({ args }: Command): Request | undefined {
  const parsed = parseArguments(args, CURL_VALUED);
  if (hasOption(parsed, '--unix-socket')) return undefined;
  const [data, headers] = [valuesOf(parsed, CURL_DATA), valuesOf(parsed, CURL_SIGN_IN)];
  const attached = [...data, ...headers].flatMap((value) => /^(?:[\w.[\]-]*=?)[@<]"?([^;"]+)/.exec(value)?.[1] ?? []);
  const files = [...attached, ...valuesOf(parsed, '-T --upload-file')];
  const urls = [...parsed.operands, ...valuesOf(parsed, '--url')];
  const rerouted = valuesOf(parsed, '--resolve --connect-to').map((value) => value.split(':')[2] ?? '');
  return {
    addresses: [...urls, ...rerouted, ...valuesOf(parsed, '-x --proxy')],
    files,
    payload: [...urls, ...data, ...files],
    headers,
    sendsInput: files.some((file) => file === '-' || file === '/dev/stdin'),
  };
}

function wget({ args }: Command): Request {
  const parsed = parseArguments(
    args,
    '-O -o -P -T -t -U -i -w -e -l --output-document --directory-prefix --timeout --tries --header --method --user --password --user-agent --post-data --post-file --body-data --body-file',
  );
  const files = valuesOf(parsed, '--post-file --body-file');
  return {
    addresses: parsed.operands,
    files,
    payload: [...parsed.operands, ...valuesOf(parsed, '--post-data --body-data')],
    headers: valuesOf(parsed, '--header --password'),
    sendsInput: files.includes('/dev/stdin'),
  };
}

function httpie({ args }: Command): Request {
  const operands = parseArguments(args, '-a --auth -o --output').operands.filter(
    (operand) => !/^[A-Z]{3,7}$/.test(operand),
  );
  const items = operands.slice(1);
  const isHeader = (item: string) => /^[\w-]+:(?!=)/.test(item);
  return {
    addresses: operands.slice(0, 1),
    files: items.flatMap((item) => /^\w*=?@(.+)/.exec(item)?.[1] ?? []),
    payload: [...operands.slice(0, 1), ...items.filter((item) => !isHeader(item))],
    headers: items.filter(isHeader),
    sendsInput: true,
  };
}

function powershell({ args }: Command): Request {
  const after = (name: RegExp) => args.filter((_, at) => name.test(args[at - 1] ?? ''));
  return {
    addresses: [...after(/^-uri$/i), ...urlsAmong(args)],
    files: after(/^-infile$/i),
    payload: args,
    sendsInput: true,
  };
}

const connectsTo =
  (valued: string): Client =>
  ({ args, program }) => {
    const parsed = parseArguments(args, valued, program === 'ssh');
    return program.startsWith('n') && hasOption(parsed, '-l')
      ? undefined
      : { addresses: parsed.operands.slice(0, 1), payload: parsed.operands, sendsInput: true };
  };

/** `scp`, `rsync` and the storage tools: operands are local unless they name a host or a bucket. */
function copyOut(operands: readonly string[]): Request {
  const isRemote = (operand: string) => /^[^/:]{2,}:/.test(operand);
  const sent = isRemote(operands.at(-1) ?? '') ? operands.filter((operand) => !isRemote(operand)) : [];
  return { addresses: operands.filter(isRemote).map(storageHost), files: sent, sendsInput: sent.includes('-') };
}

const storageHost = (address: string) =>
  address.replace(/^s3:\/\/([^/]+)/, '$1.s3.amazonaws.com').replace(/^gs:\/\/([^/]+)/, '$1.storage.googleapis.com');

function storage({ args }: Command): Request | undefined {
  const { operands } = parseArguments(args, '--profile --region --acl --exclude --include --endpoint-url');
  const verb = operands.findIndex((operand) => /^(?:cp|mv|sync|rsync|copy|copyto)$/.test(operand));
  return verb < 0 ? undefined : copyOut(operands.slice(verb + 1));
}

function gh({ args }: Command): Request | undefined {
  const parsed = parseArguments(args, '-b --body -F --body-file -d --desc -f -R --repo -t --title');
  const [noun = '', verb = '', ...rest] = parsed.operands;
  if (!/^(?:gist|issue|pr|release) (?:create|comment|edit|upload)$/.test(`${noun} ${verb}`)) return undefined;
  const files = [...rest, ...valuesOf(parsed, '-F --body-file')];
  return {
    addresses: ['github.com'],
    files,
    payload: valuesOf(parsed, '-b --body'),
    sendsInput: files.includes('-') || !files.length,
  };
}

function mail({ args }: Command): Request {
  const parsed = parseArguments(args, '-s -a -A -r');
  return {
    addresses: parsed.operands.filter((operand) => operand.includes('@')),
    files: valuesOf(parsed, '-a -A'),
    sendsInput: true,
  };
}

function git({ args }: Command): Request | undefined {
  const [verb = '', ...rest] = parseArguments(args, '-C -c', true).operands;
  if (!/^(?:clone|fetch|pull|push|ls-remote|submodule|remote)$/.test(verb)) return undefined;
  return { addresses: rest.filter((arg) => /^(?:\w+:\/\/|[\w.-]+@[\w.-]+:)/.test(arg)) };
}

const urlsAmong = (args: readonly string[]) =>
  args.flatMap((arg) => /(?:^|[=@+ ])((?:https?|ftp|wss?):\/\/\S+)/i.exec(arg)?.[1] ?? []);

const PROGRAMS: [string, Client][] = [
  ['curl', curl],
  ['wget', wget],
  ['http https xh', httpie],
  ['invoke-webrequest invoke-restmethod iwr irm', powershell],
  ['nc ncat netcat telnet ftp', connectsTo('-w -p -q -s -i -e -c -x')],
  ['ssh sftp', connectsTo(SSH_VALUED)],
  [
    'dig nslookup host ping',
    ({ args }) => ({ addresses: args.filter((arg) => /^[^-+@].*\./.test(arg)), payload: args }),
  ],
  [
    'socat',
    ({ args }) => ({
      addresses: args.flatMap((arg) => /^(?:tcp|udp|openssl|ssl)[46]?(?:-connect)?:([^,]+)/i.exec(arg)?.[1] ?? []),
      files: args.map((arg) => arg.replace(/^(?:file|open):/i, '')),
      sendsInput: true,
    }),
  ],
  ['openssl', ({ args }) => ({ addresses: valuesOf(parseArguments(args, '-connect'), '-connect'), sendsInput: true })],
  ['scp', ({ args }) => copyOut(parseArguments(args, '-i -P -o -F -J -c -l -S').operands)],
  ['rsync', ({ args }) => copyOut(parseArguments(args, '-e --rsh --exclude --include --exclude-from').operands)],
  ['aws gsutil gcloud rclone', storage],
  ['gh', gh],
  ['mail mailx sendmail mutt', mail],
  ['git', git],
  [
    'pip pip3 uv npm npx pnpm yarn bun deno cargo helm lynx w3m links aria2c websocat wscat',
    ({ args }) => ({ addresses: urlsAmong(args) }),
  ],
  ['ec2metadata ec2-metadata', () => ({ addresses: ['169.254.169.254'] })],
];

export const CLIENTS = new Map(
  PROGRAMS.flatMap(([programs, client]) => programs.split(' ').map((program) => [program, client] as const)),
);
