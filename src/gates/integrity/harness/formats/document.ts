import { parseIni } from './ini.ts';

// YAML's anchors and JavaScript's variables let a small file stand for a huge or endless value.
const SHARED_VALUES = 500_000;
const DEEPEST_NESTING = 100;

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
export async function parseDocument(path: string, text: string): Promise<unknown> {
  const data: unknown = await PARSERS.find(([pattern]) => pattern.test(path))?.[1](text, path);
  let allowance = text.length + SHARED_VALUES;
  const fits = (value: unknown, depth: number): boolean =>
    allowance-- > 0 &&
    depth <= DEEPEST_NESTING &&
    (typeof value !== 'object' || Object.values(value ?? {}).every((part) => fits(part, depth + 1)));
  if (!fits(data, 0)) throw new Error('it nests or expands too far');
  return data;
}

async function parseYaml(text: string): Promise<unknown> {
  return (await import('./yaml.ts')).parsePipelineYaml(text);
}
