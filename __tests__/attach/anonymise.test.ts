import { expect, test } from '@jest/globals';
import { withoutHomePaths } from '../../src/attach/anonymise.ts';

const anonymised = (text: string, home = '/root') => JSON.parse(withoutHomePaths(JSON.stringify(text), home));

test.each([
  ['cat /home/ada/.ssh/id_rsa', 'cat /home/user/.ssh/id_rsa'],
  ['ls\n/Users/ada.l/code', 'ls\n/Users/user/code'],
  ['file:///home/adá/x', 'file:///home/user/x'],
  ['C:\\Users\\Ada\\code', 'C:\\Users\\user\\code'],
  ['{"cwd":"C:\\\\Users\\\\Ada\\\\code"}', '{"cwd":"C:\\\\Users\\\\user\\\\code"}'],
  ['/mnt/c/Users/Ada/code', '/mnt/c/Users/user/code'],
  ['src/home/index.ts', 'src/home/index.ts'],
  ['https://example.com/home/page', 'https://example.com/home/page'],
  ['/root/code', '/root/code'],
])('%j becomes %j', (text, expected) => {
  expect(anonymised(text)).toBe(expected);
});

test.each([
  ['/data/people/ada', '/data/people/ada/x and /data/people/adam', '/home/user/x and /data/people/adam'],
  ['C:\\Users\\Ada L', 'c:\\users\\Ada L\\x C:/Users/Ada L/y', 'C:/Users/user\\x C:/Users/user/y'],
  ['/Users/ada', '~/.claude/projects/-Users-ada-code/1.jsonl', '~/.claude/projects/-home-user-code/1.jsonl'],
])("the user's own home %s goes in each of its spellings", (home, text, expected) => {
  expect(anonymised(text, home)).toBe(expected);
});
