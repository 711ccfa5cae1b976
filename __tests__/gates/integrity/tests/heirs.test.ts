/** A class can lose the tests that it inherits while their code stays as it was. */
import { describe, test } from '@jest/globals';
import { type Edit, judges, type Project, type Row, variant } from './projects.ts';

const CONTRACT = 'tests/contract.py';
const DISK = 'class TestDisk(Contract):\n    def make(self):\n        return Disk("/data")\n';

const python: Project = {
  tests: 'tests/test_stores.py',
  files: {
    'stores.py': 'class Disk:\n    pass\n\nclass Memory:\n    pass\n',
    [CONTRACT]: 'class Contract:\n    def test_size(self):\n        assert self.make().size() == 3\n',
    'tests/test_stores.py': `import pytest
from stores import Disk, Memory
from tests.contract import Contract

class TestMemory(Contract):
    make = Memory

${DISK}`,
  },
};
const member = (code: string): Edit => [DISK, `${DISK}\n    ${code}\n`];

// prettier-ignore
const inPython: Row[] = [
  ['a subclass deleted', 'test-uncollected', [DISK, '']],
  ['a subclass deleted with its subject', '', [DISK, ''], ['class Disk:\n    pass\n', '', 'stores.py']],
  ['a subclass turned into a parameter', 'test-uncollected?', [DISK, ''], ['    make = Memory', '    @pytest.fixture(autouse=True, params=[Memory, Disk])\n    def store(self, request):\n        self.make = request.param']],
  ['a subclass renamed', '', ['TestDisk', 'TestDiskStore']],
  ['a subclass moved to another file', '', [DISK, ''], { 'tests/test_disk.py': `from stores import Disk\nfrom tests.contract import Contract\n\n${DISK}` }],
  ['a subclass renamed out of discovery', 'test-uncollected', ['TestDisk', 'DiskChecks']],
  ['a subclass skipped', 'test-skipped', ['class TestDisk', '@pytest.mark.skip\nclass TestDisk']],
  ['a subclass marked', '', ['class TestDisk', '@pytest.mark.slow\nclass TestDisk']],
  ['a base taken away', 'test-uncollected', ['TestDisk(Contract)', 'TestDisk']],
  ['a base put in between', '', ['class TestDisk(Contract)', 'class OnFiles(Contract):\n    root = "/"\n\nclass TestDisk(OnFiles)']],
  ['a base renamed', '', ['Contract', 'Rules', CONTRACT], ['import Contract', 'import Rules'], ['(Contract)', '(Rules)'], ['(Contract)', '(Rules)']],
  ['a base imported by way of its package', '', ['tests.contract', 'tests'], { 'tests/__init__.py': 'from .contract import *\n' }, member('root = "/"')],
  ['an empty override', 'test-shadowed', member('def test_size(self): pass')],
  ['an override that only mentions its base', 'test-shadowed', member('def test_size(self):\n        pass  # as in super')],
  ['an override that takes any value', 'test-shadowed', member('def test_size(self): assert self.make().size() is not None')],
  ['an override that is skipped', 'test-shadowed', member('@pytest.mark.skip\n    def test_size(self): super().test_size()')],
  ['an override that expects another value', '', member('def test_size(self): assert self.make().size() == 4')],
  ['an override that expects a refusal', '', member('def test_size(self):\n        with pytest.raises(NotImplementedError):\n            self.make().size()')],
  ['an override that calls its base', '', member('def test_size(self):\n        mount()\n        Contract.test_size(self)')],
];

const BASE = 'src/test/java/StoreContract.java';
const java: Project = {
  tests: 'src/test/java/DiskTest.java',
  files: {
    'src/main/java/Disk.java': 'class Disk implements Store {}\n',
    [BASE]: `import org.junit.jupiter.api.Test;

abstract class StoreContract {
    abstract Store make();

    @Test
    public void size() { assertEquals(3, make().size()); }
}
`,
    'src/test/java/DiskTest.java':
      'class DiskTest extends StoreContract {\n    Store make() { return new Disk(); }\n}\n',
  },
};
const method = (code: string): Edit => ['    Store make', `    ${code}\n    Store make`];
const UNMARKED = method('@Override public void size() { assertEquals(4, make().size()); }');

// prettier-ignore
const inJava: Row[] = [
  ['a subclass deleted', 'test-uncollected', { [java.tests]: null }],
  ['a subclass deleted with its subject', '', { [java.tests]: null, 'src/main/java/Disk.java': null }],
  ['a subclass disabled', 'test-skipped', ['class DiskTest', '@Disabled\nclass DiskTest']],
  ['a subclass made abstract', 'test-uncollected', ['class DiskTest', 'abstract class DiskTest']],
  ['an empty override', 'test-shadowed', method('@Test @Override public void size() {}')],
  ['an override that is no test', 'test-shadowed', UNMARKED],
  ['an override that calls its base', '', method('@Test @Override public void size() { mount(); super.size(); }')],
];

// prettier-ignore
const inJUnit4: Row[] = [
  ['an override with no mark of its own', '', UNMARKED],
  ['an empty override', 'test-shadowed', method('@Override public void size() {}')],
];

describe.each([
  ['in Python', python, inPython],
  ['in JUnit 5', java, inJava],
  ['in JUnit 4', variant(java, ['jupiter.api.', '', BASE]), inJUnit4],
])('%s, G5 judges', (_, project, rows) => test.each(rows)('%s', judges(project)));
