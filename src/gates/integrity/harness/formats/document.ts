import { parseIni } from './ini.ts';

type Parser = (text: string, path: string) => unknown;

const PARSERS: [RegExp, Parser][] = [
  // These allow comments and trailing commas, as YAML does.
  [/(?:\.jsonc|\.mocharc\.json)$/, (text) => parseYaml(text.replace(/^[ \t]*\/\/.*/gm, ''))],
  [/\.json$|\.(?:nyc|c8)rc$/, (text) => JSON.parse(text)],
  [/\.ya?ml$/, parseYaml],
  [/\.toml$/, async (text) => (await import('smol-toml')).parse(text)],
  [/\.(?:ini|cfg)$|\.coveragerc$/, parseIni],
  [/\.xml$/, async (text) => (await import('./xml.ts')).parseXmlData(text)],
  [/\.[cm]?[jt]s$/, async (text, path) => (await import('./module.ts')).exportedData(path, text)],
];

/** A settings file as plain data, or undefined if it has no such format. Throws if it is malformed. */
export const parseDocument = async (path: string, text: string): Promise<unknown> =>
  PARSERS.find(([pattern]) => pattern.test(path))?.[1](text, path);

async function parseYaml(text: string): Promise<unknown> {
  return (await import('./yaml.ts')).parsePipelineYaml(text);
}
