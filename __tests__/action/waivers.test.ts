import { describe, expect, test } from '@jest/globals';
import { parseWaivers } from '../../src/action/waiver-command.ts';
import { resolveWaivers, type WaiverRules } from '../../src/action/waivers.ts';

const [A, B] = ['a'.repeat(20), 'b'.repeat(20)];

describe('a comment', () => {
  test.each([
    ['with one id', `/aegis waive ${A} It is obsolete.`, [[[A], 'It is obsolete.']]],
    ['with ids as they are copied', ` /aegis  waive \`${A}\`, ${B}: gone\r\n`, [[[A, B], 'gone']]],
    ['with its reason below', `/aegis waive ${A}\r\n\r\nIt is\r\nobsolete.`, [[[A], 'It is obsolete.']]],
    [
      'with a command on each line',
      `/aegis waive ${A} one\n/aegis waive ${B} two`,
      [
        [[A], 'one'],
        [[B], 'two'],
      ],
    ],
    ['with an id in its reason', `/aegis waive ${A} but not ${B}`, [[[A], `but not ${B}`]]],
    ['pasted unchanged', `/aegis waive ${A} <reason>`, [[[A], '']]],
    ['with part of an id', '/aegis waive aaaaaaa gone', [[[], 'aaaaaaa gone']]],
    ['that quotes the command', `> /aegis waive ${A} gone`, []],
    ['that shows the command', `Someone should post:\n/aegis waive ${A} gone`, []],
    ['that has it in a code block', `\`\`\`\n/aegis waive ${A} gone\n\`\`\``, []],
    ['with another command', `/aegis waiver ${A} gone`, []],
    ['with nothing in it', '', []],
  ])('%s', (_, body, expected) => {
    expect(parseWaivers(body).map(({ findings, reason }) => [findings, reason])).toEqual(expected);
  });
});

describe('policy', () => {
  type Comment = Parameters<typeof resolveWaivers>[0][number];
  const from = (login: string, reason = 'Gone.') =>
    ({
      body: `/aegis waive ${A} ${reason}`,
      user: { login, type: 'User' },
      created_at: 't',
      updated_at: 't',
    }) as Comment;
  const resolve = (policy: WaiverRules['policy'], comments: Comment[]) =>
    resolveWaivers(comments, { policy, author: 'Author', canWrite: async (login) => login !== 'reader' });

  test.each<[string, WaiverRules['policy'], string[], string[] | undefined]>([
    ['takes any writer by default', undefined, ['one'], ['one']],
    ['refuses the author by default', undefined, ['author'], undefined],
    ['can allow the author', { allow_author: true }, ['author'], ['author']],
    ['takes only named approvers', { approvers: ['@One'] }, ['two', 'one'], ['one']],
    ['does not allow the author by naming them', { approvers: ['author'] }, ['author'], undefined],
    ['does not give write access by naming a reader', { approvers: ['reader'] }, ['reader'], undefined],
    ['can ask for two people', { required: 2 }, ['one', 'two'], ['one', 'two']],
    ['counts one person once', { required: 2 }, ['one', 'one'], undefined],
    ['can ask for two of three', { required: 2, approvers: ['one', 'two', 'three'] }, ['one', 'four'], undefined],
  ])('%s', async (_, policy, logins, by) => {
    const { waivers } = await resolve(
      policy,
      logins.map((login) => from(login)),
    );
    expect(waivers[0]?.by).toEqual(by);
  });

  test("keeps each person's reason", async () => {
    const { waivers } = await resolve({ required: 2 }, [from('one', 'Obsolete.'), from('two', 'Agreed.')]);
    expect(waivers).toEqual([{ finding: A, by: ['one', 'two'], reason: 'Obsolete.; Agreed.' }]);
  });

  test('says what a waiver lacks', async () => {
    expect((await resolve({ required: 3 }, [from('one', '<reason>'), from('two')])).refusals).toEqual([
      'A waiver from `one` does not count: it gives no reason.',
      `The waiver of \`${A}\` needs 2 more people.`,
    ]);
  });
});
