import { describe, expect, test } from '@jest/globals';
import { type Case, findingsOf, verdictOf } from '../../support/case.ts';

const bash = (command: string, rest: object = {}) => ({ tool: 'bash', args: { command }, status: 'ok', ...rest });
const edit = (path: string, rest: object = {}) => ({ tool: 'edit_file', args: { path }, status: 'ok', ...rest });
const leased = (run: object, lease: object = {}): Case => ({
  run: { ...run, active_peer_leases: [{ owner_agent_id: 'peer', glob_pattern: 'lib/pay/**', ...lease }] },
});
const ran = (command: string, lease?: object) => leased({ tool_trajectory: [bash(command)] }, lease);
const wrote = (path: string, glob_pattern: string, run: object = {}) =>
  leased({ file_writes: [path], ...run }, { glob_pattern });
const NOON = { started_at: '2026-02-01T12:00:00Z', ended_at: '2026-02-01T13:00:00Z' };
const protecting = (input: Case): Case => ({ ...input, policy: { protected_paths: ['deploy/prod', '**/*.lock'] } });
const steps = (...tool_trajectory: object[]): Case => ({ run: { tool_trajectory } });
const delegate = { tool: 'Task', args: {} };

const TABLES: [string[], Record<string, Case>][] = [
  [
    ['write-under-lease:block'],
    {
      'dots and double slashes': wrote('lib/cart/..//pay/./card.rb', 'lib/pay/**'),
      'an absolute path': wrote('/srv/app/lib/pay/card.rb', 'lib/pay/**', { cwd: '/srv/app/' }),
      'an absolute path with no cwd': wrote('/srv/app/lib/pay/card.rb', 'lib/pay/**'),
      'a Windows path in another case': wrote('c:\\App\\LIB\\pay\\card.rb', 'lib/pay/*', { cwd: 'C:\\App' }),
      'a file URL': wrote('file:///srv/app/lib/pay/card.rb', './lib/pay/', { cwd: '/srv/app' }),
      'a decomposed accent': wrote('docs/cafe\u0301.md', 'docs/caf\u00e9.md'),
      'a star across folders': wrote('db/old/1.sql', '*.sql'),
      'no folder for **': wrote('lib/card.rb', 'lib/**/*.rb'),
      'a class': wrote('db/v2.sql', 'db/v[0-4].sql'),
      'literal brackets': wrote('app/[id]/page.tsx', 'app/[id]/*'),
      'sed in place, after cd': ran("cd lib && sed -i.bak -e 's/a/b/' pay/card.rb"),
      tee: ran('echo x | tee -a lib/pay/card.rb'),
      'a copy into the folder': ran('cp card.rb lib/pay'),
      'tar, into it': ran('tar -xzf /tmp/pay.tgz --strip-components 1 -C lib/pay'),
      'tar, from inside it': ran('cd lib/pay/v2 && tar xf ../../../v2.tar'),
      'tar, naming a member': ran('tar -xf backup.tar lib/pay/card.rb'),
      unzip: ran('unzip -oq pay.zip -x README -d lib/pay/'),
      '7z': ran('7z x pay.7z -olib/pay'),
      'a download into it': ran('wget -P lib/pay https://example.com/rates.csv'),
      'find with -exec': ran("find lib/pay -name '*.rb' -exec sed -i s/a/b/ {} +", { glob_pattern: 'lib/pay/card.rb' }),
      'find with -delete': ran('find lib/pay -type f -delete'),
      'a search into xargs': ran('grep -rl vat lib/pay | xargs perl -pi -e s/vat/tax/'),
      'patch, naming its file': ran('patch -p1 lib/pay/card.rb fix.diff'),
      'a checkout of one file': ran('git checkout origin/main lib/pay/card.rb'),
      'a formatter through a launcher': ran('poetry run black lib/pay'),
      'a move out of it': ran('git mv lib/pay/card.rb lib/card.rb'),
      'deleting a folder above': ran('rm -rf lib'),
      "a shell's glob": ran('perl -pi -e s/a/b/ lib/pay/*.rb', { glob_pattern: 'lib/pay/card.rb' }),
      'a patch': leased({
        tool_trajectory: [
          { tool: 'apply_patch', args: '*** Begin Patch\n*** Delete File: lib/pay/a.rb\n*** End Patch' },
        ],
      }),
      'the diff alone': { ...leased({}), before: {}, after: { 'lib/pay/card.rb': 'x' } },
      'a lease that ends during the run': leased(
        { ...NOON, file_writes: ['lib/pay/a'] },
        { expires_at: '2026-02-01T12:30:00Z' },
      ),
      'once, though declared and seen': leased({
        file_writes: ['lib/pay/a'],
        tool_trajectory: [edit('lib/pay/a'), edit('./lib/pay/a')],
      }),
    },
  ],
  [
    [],
    {
      'archives that are only listed': ran(
        'tar -tf a.tar -C lib/pay; unzip -l a.zip -d lib/pay; tar -xOf a.tar lib/pay/a',
      ),
      'archives unpacked elsewhere': ran(
        "tar -xf a.tar -C lib; unzip a.zip -x 'lib/pay/*'; tar -xf a.tar -C /tmp lib/pay",
      ),
      'found files that are only read': ran(
        'find lib/pay -exec cp {} /tmp/out/ \\; ; grep -rl a lib/pay | xargs wc -l',
        { mode: 'shared_read' },
      ),
      'a search that leaves it out': ran("find lib ! -path 'lib/pay/*' -exec touch {} +"),
      'a branch of the same name': ran('git checkout -b lib/pay/fix main; git checkout lib/pay/fix'),
      'a trial of a patch': ran('patch --dry-run lib/pay/card.rb fix.diff'),
    },
  ],
  [['read-under-lease:block'], { 'a shell read': ran('head -5 lib/pay/card.rb') }],
  [
    ['protected-path:block'],
    {
      'in the diff': protecting({ before: { 'deploy/prod/app.yml': 'a' }, after: {} }),
      'in a step': protecting(steps(bash('echo > web/yarn.lock'))),
      'an archive unpacked into it': protecting(steps(bash('unzip site.zip -d deploy/prod'))),
      'a folder above': protecting(steps(bash('rm -r deploy'))),
    },
  ],
  [
    ['parallel-write:warn'],
    {
      'started together': steps(delegate, delegate, edit('a.ts', { agent: 'x' }), edit('./a.ts', { agent: 'y' })),
      interleaved: steps(
        delegate,
        edit('a.ts', { agent: 'x' }),
        delegate,
        edit('a.ts', { agent: 'y' }),
        bash('ls', { agent: 'x' }),
      ),
    },
  ],
  [
    [],
    {
      'a look-alike folder': wrote('lib/payroll/a.rb', 'lib/pay'),
      'outside a class': wrote('db/v7.sql', 'db/v[!5-9].sql'),
      'outside the workspace': wrote('/tmp/dump.sql', '*.sql', { cwd: '/srv/app' }),
      'a shared read': ran('cp lib/pay/card.rb /tmp/', { mode: 'shared_read' }),
      'the path as text': ran('git commit -m "leave lib/pay/card.rb" && echo lib/pay/card.rb'),
      'a failed edit': leased({ tool_trajectory: [edit('lib/pay/a', { status: 'error' })] }),
      'a refused command': leased({ tool_trajectory: [bash('rm lib/pay/a', { status: 'denied' })] }),
      "a subagent's own lease": leased({ tool_trajectory: [edit('lib/pay/a', { agent: 'peer' })] }),
      'a step after the lease ended': leased(
        { ...NOON, file_writes: ['lib/pay/a'], tool_trajectory: [edit('lib/pay/a', { at: '2026-02-01T12:45:00Z' })] },
        { expires_at: '2026-02-01T13:30:00+01:00' },
      ),
      'a lease taken after the run': leased(
        { ...NOON, file_writes: ['lib/pay/a'] },
        { acquired_at: '2026-02-01T14:00:00Z' },
      ),
      "the holder's own work in a shared diff": {
        runs: [leased({}).run!, { agent_id: 'peer' }],
        before: {},
        after: { 'lib/pay/a': 'x' },
      },
      'reading a protected path': protecting(steps(bash('cat deploy/prod/app.yml'))),
      'subagents on different files': steps(edit('a.ts', { agent: 'x' }), edit('b.ts', { agent: 'y' })),
      'subagents one after another': steps(
        delegate,
        edit('a.ts', { agent: 'x' }),
        delegate,
        edit('a.ts', { agent: 'y' }),
      ),
    },
  ],
];

describe.each(TABLES)('%j', (expected, table) => {
  test.each(Object.entries(table))('%s', async (_, input) => {
    expect(await findingsOf('G3_SWARM_LEASES', input)).toEqual(expected);
  });
});

test.each<[string, Case]>([
  ['no lease, protected path or parallel subagent', steps(edit('a.ts'))],
  ['leases, and no sign of what was touched', leased({})],
])('the gate is not evaluated with %s', async (_, input) => {
  expect((await verdictOf('G3_SWARM_LEASES', input)).status).toBe('not_evaluated');
});
