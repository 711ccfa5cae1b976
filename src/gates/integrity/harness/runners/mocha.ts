import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { isTrue, orElse, stringsOf, valueAt } from '../formats/values.ts';
import { folderOf, inFolder } from '../project.ts';
import { isJavaScript, settingsOf, titleFilter } from './javascript.ts';
import { globMatcher } from './matchers.ts';
import { knownWords, lastKnown, maskOn, NOTHING, type Selector } from './selection.ts';

const VALUED =
  '-g -f -r -R -t -u -s -O -n -j --grep --fgrep --require --reporter --timeout --ui --slow --ignore --exclude --spec ' +
  '--config --extension --file --retries --reporter-option --reporter-options --node-option --loader --import --jobs';
const CONFIGS = ['cjs', 'js', 'mjs', 'yaml', 'yml', 'jsonc', 'json'].map((extension) => `.mocharc.${extension}`);

export const mocha: Selector = async (invocation, project) => {
  const { cwd } = invocation;
  const args = parseArguments(invocation.args, VALUED);
  const settings = await settingsOf(project, cwd, args, CONFIGS, 'mocha');
  const configured = (key: string) =>
    valueAt(settings?.data, key) ??
    valueAt(
      settings?.data,
      key.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()),
    );
  const setting = (key: string, alias = '') => [...stringsOf(configured(key)), ...valuesOf(args, `--${key} ${alias}`)];
  const isOn = (key: string, alias = '') => hasOption(args, `--${key} ${alias}`) || isTrue(configured(key));
  if (isOn('dry-run')) return NOTHING;

  const specs = orElse(knownWords([...setting('spec'), ...args.operands]), ['test']).map((spec) => inFolder(cwd, spec));
  const folders = await project.folders();
  const isMatched = globMatcher(
    '.',
    specs.filter((spec) => isOn('recursive') || !folders.has(spec)).flatMap((spec) => [spec, `${spec}.js`]),
  );
  const isIgnored = globMatcher(cwd, [...setting('ignore'), ...setting('exclude')]);
  const literal = lastKnown(setting('fgrep', '-f'));
  const titles = stringsOf(lastKnown(setting('grep', '-g')) ?? (literal && RegExp.escape(literal)));
  const ignoresFailures = isOn('pass-on-failing-test-suite');
  return {
    runsFile: (path) => isJavaScript(path) && (isMatched(path) || specs.includes(folderOf(path))) && !isIgnored(path),
    filter: isOn('invert', '-i') ? titleFilter([], titles) : titleFilter(titles),
    mask: ignoresFailures ? maskOn('`pass-on-failing-test-suite`', invocation, settings?.path) : undefined,
  };
};
