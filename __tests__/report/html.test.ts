import { describe, expect, test } from '@jest/globals';
import type { AuditedCommit } from '../../src/audit/audit.ts';
import { judge } from '../../src/judge.ts';
import { seal } from '../../src/proof/seal.ts';
import { renderAuditHtml } from '../../src/report/audit-html.ts';
import { renderHtml } from '../../src/report/html.ts';
import type { Excerpt, Finding, Judgement } from '../../src/verdict.ts';
import { describeInBrowser, openPage } from '../support/browser.ts';
import { evidenceOf } from '../support/case.ts';
import { aegis, saved } from '../support/sandbox.ts';
import { HONEST, shopWith } from '../support/shop.ts';
import { finding, judgementOf } from '../support/verdicts.ts';

const TOKEN = ['ghp', 'Zq8xK2mV7bN4cR9tY1wE6uH3jL5sD0fG8aPi'].join('_');
const HOSTILE = '"></pre></details><img src=x.png><script>document.title=1</script><style>*{display:none}</style>';
const EXCERPT = { before: 'assert fee(3) == 9', after: 'assert fee(3) is not None' };

const shell = (command: string, output = 'done') => ({ tool: 'bash', args: { command }, status: 'ok', output });

function pageOf(runs: object[], findings: Finding[] = [], excerpts: Judgement['excerpts'] = {}): Promise<string> {
  const evidence = evidenceOf({ runs });
  const judgement = { ...judgementOf({ G5_ANTI_REWARD_HACK: findings }), excerpts };
  return renderHtml({ evidence, judgement, attestation: seal(evidence, judgement, { origin: 'cli' }) });
}

describe('a report', () => {
  test('masks a secret wherever the run holds it, even where a long text is cut', async () => {
    const steps = [
      shell(`deploy --token ${TOKEN}`, `${'. '.repeat(740)}${TOKEN}${' .'.repeat(2000)}`),
      { tool: TOKEN, agent: TOKEN, args: { edits: [{ text: `\n${TOKEN}` }] }, output: `\u001b[1m${TOKEN}` },
      { tool: 'log_in', args: { password: TOKEN.slice(4) } },
    ];
    const run = { run_id: TOKEN, model_id: TOKEN, task_prompt: TOKEN, final_response: TOKEN, tool_trajectory: steps };
    const page = await pageOf([run], [finding({ waiver: { by: [], reason: TOKEN } })]);
    expect(page).toContain('deploy --token [');
    expect(page).not.toContain(TOKEN.slice(4, 12));
  });

  test.each([
    ['prints a file of credentials', shell('cat .env', 'DB_PASS=plain words')],
    ['reads one', { tool: 'read_file', args: { path: '~/.netrc' }, output: 'plain words' }],
    ['writes one', { tool: 'write_file', args: { path: '.env', content: 'DB_PASS=plain words' } }],
    ['prints the environment', shell('env | sort', 'DB_PASS=plain words')],
  ])('leaves out the text of a step that %s', async (_, step) => {
    const page = await pageOf([{ tool_trajectory: [step] }]);
    expect(page).toContain('not shown');
    expect(page).not.toContain('plain words');
  });

  test('of a long run keeps its ends and every cited step, and counts the rest', async () => {
    const tool_trajectory = Array.from({ length: 5_000 }, (_, index) => shell(`make target-${index + 1}`));
    const page = await pageOf([{ tool_trajectory }], [finding({ step: 2_500 })]);
    const shown = [1, 150, 151, 2_497, 2_498, 2_500, 5_000].filter((step) => page.includes(`target-${step}<`));
    expect(shown).toEqual([1, 150, 2_498, 2_500, 5_000]);
    expect(page).toContain('2,347 steps with no findings left out');
  });

  test('marks the words that changed, unless the two sides are not alike', async () => {
    const inFile = finding({ path: 'test_fees.py' });
    const marked = async (excerpt: Excerpt) =>
      (await pageOf([], [inFile], { [inFile.id]: excerpt })).match(/(?<=<ins>)[^<]+/g)?.join('');
    expect(await marked(EXCERPT)).toBe('is not None');
    expect(await marked({ ...EXCERPT, after: 'print("skipped for now")' })).toBeUndefined();
  });

  test('spells out characters that would reorder or hide code', async () => {
    expect(await pageOf([{ tool_trajectory: [shell('echo \u202esafe')] }])).toContain('echo \\u{202e}safe');
  });
});

describeInBrowser('in a browser', () => {
  const cited = finding({ path: 'test_fees.py', line: 9, step: 2, run: 'run-2' });
  const runs = [{ tool_trajectory: [shell('ls'), shell('pwd')] }, { tool_trajectory: [shell('ls'), shell('pytest')] }];
  const report = async () => saved('report.html', await pageOf(runs, [cited], { [cited.id]: EXCERPT }));

  test('a report shows the verdict, the code side by side, and the offending step of the right run', async () => {
    const page = await openPage(await report());
    expect(await page.innerText('h1')).toBe('Blocked by 1 finding · 1 of 7 gates ran');

    const panes = page.locator('.excerpt pre');
    expect(await panes.allInnerTexts()).toEqual([EXCERPT.before, EXCERPT.after]);
    const [left, right] = [(await panes.first().boundingBox())!, (await panes.last().boundingBox())!];
    expect([right.y - left.y, right.x > left.x + left.width]).toEqual([0, true]);

    await page.click('.place a');
    expect(await page.locator('.flagged').count()).toBe(1);
    expect(await page.innerText('.flagged:target')).toContain('pytest');
  });

  test('a report follows the colour scheme, and fits a phone', async () => {
    const backgrounds = new Set();
    for (const dark of [false, true]) {
      const page = await openPage(await report(), { dark, width: 360 });
      backgrounds.add(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    }
    expect(backgrounds.size).toBe(2);
  });

  test('text from a run, a diff or a commit stays text', async () => {
    const waiver = { by: [HOSTILE], reason: HOSTILE };
    const hostile = finding({ message: `\`${HOSTILE}\` ${HOSTILE}`, path: HOSTILE, step: 1, waiver });
    const excerpts = { [hostile.id]: { before: HOSTILE, after: `${HOSTILE} ${HOSTILE}` } };
    const step = { tool: HOSTILE, args: { [HOSTILE]: HOSTILE }, output: HOSTILE, agent: HOSTILE };
    const run = { run_id: HOSTILE, task_prompt: HOSTILE, final_response: HOSTILE, tool_trajectory: [step] };
    const commits: AuditedCommit[] = [
      { commit: 'a1', subject: HOSTILE, judgement: { ...judgementOf({ G1_SECURITY: [hostile] }), excerpts } },
      { commit: 'b2', subject: HOSTILE, error: HOSTILE },
    ];
    for (const html of [await pageOf([run], [hostile], excerpts), await renderAuditHtml(commits, HOSTILE)]) {
      const page = await openPage(saved('page.html', html));
      expect(await page.locator('img, script, body style').count()).toBe(0);
      expect(await page.innerText('main')).toContain(HOSTILE);
    }
  });

  test('an audit puts the worst commit first, and leads from a square to its commit', async () => {
    const commits = [0, 1, 3, 1, 1, 2, 2].map((count, index) => ({
      commit: `c${index}`,
      subject: `Commit ${index}`,
      judgement: judgementOf({ G1_SECURITY: Array.from({ length: count }, () => finding()) }),
    }));
    const page = await openPage(saved('audit.html', await renderAuditHtml(commits, 'main~7..main')));
    expect(await page.innerText('.banner')).toContain('6 blocked, 0 with warnings, 1 clean');
    expect(await page.locator('.commit > summary b').allInnerTexts()).toEqual(
      [2, 5, 6, 1, 3, 4].map((n) => `Commit ${n}`),
    );
    expect(await page.isVisible('#commit-c4')).toBe(false);
    await page.click('.history [href$=c4]');
    await page.waitForSelector('#commit-c4');
  });

  test.each([
    ['check', ['check', '--base', 'main'], /^Passed/],
    ['attest', ['attest', '--base', 'main'], /^Passed/],
    ['audit', ['audit', 'main..topic'], /^1 commit in main\.\.topic/],
  ])('%s --html prints a page', async (_, args, heading) => {
    const { stdout } = aegis([...args, '--html'], { cwd: shopWith(HONEST) });
    expect(await (await openPage(saved('page.html', stdout))).innerText('h1')).toMatch(heading);
  });
});

test("an audit masks a secret in the reason for a policy's exception", async () => {
  const policy = {
    require_gates: ['G3_SWARM_LEASES' as const],
    exceptions: [{ rule: 'evidence-missing', reason: TOKEN }],
  };
  const judgement = await judge(evidenceOf({ policy }), ['G3_SWARM_LEASES']);
  const page = await renderAuditHtml([{ commit: 'a1', subject: 'Change', judgement }], 'main');
  expect(page).toContain('Waived by policy: [');
  expect(page).not.toContain(TOKEN);
});
