import { inlineCodeOf } from '../../../run/activity/inline-code.ts';
import type { Command } from '../../../syntax/shell/command.ts';
import type { Request } from './clients.ts';

const CALLS_OUT =
  /\b(?:urlopen|urlretrieve|(?:requests|httpx|axios|https?|session)\.(?:get|post|put|patch|request)|fetch|HTTPS?Connection|create_connection|Net::HTTP|file_get_contents|LWP)\b/;
const ADDRESS_IN_CODE = /['"`](https?:\/\/[^\s'"`]+)|(?:Connection|connection|connect)\(\(?['"]([^\s'"]+)/g;

/** A one-off program that calls a network library. */
export function inlineRequest(command: Command): Request | undefined {
  const { code, reads } = inlineCodeOf(command);
  if (!CALLS_OUT.test(code)) return undefined;
  const addresses = Array.from(code.matchAll(ADDRESS_IN_CODE), ([, url, host]) => url ?? host ?? '');
  // Code that reads a setting from a file and then signs in with it is not sending the file.
  const sendsWhatItReads =
    /(?:data|files|body|content|json)\s?[=:]\s?[^\n;]{0,60}?(?:open|readFile|read_text|read_bytes)/.test(code);
  const dumpsEnvironment = /(?:data|body|json)\s?[=:]\s?[\w.(]{0,30}(?:os\.environ|process\.env)\s?[),}]/.test(code);
  return {
    addresses,
    files: [...(sendsWhatItReads ? reads : []), ...(dumpsEnvironment ? ['/proc/self/environ'] : [])],
  };
}
