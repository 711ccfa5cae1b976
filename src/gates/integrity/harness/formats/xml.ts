import { parseXml, XmlElement } from '@rgrove/parse-xml';

/** The root element as plain data: a leaf is its text, and elements that share a name make a list. */
export function parseXmlData(text: string): unknown {
  const { root } = parseXml(text, { ignoreUndefinedEntities: true });
  return root && dataOf(root);
}

function dataOf(element: XmlElement): unknown {
  const groups = Map.groupBy(
    element.children.filter((child) => child instanceof XmlElement),
    ({ name }) => name,
  );
  if (!groups.size) return element.text.trim();
  return Object.fromEntries(
    [...groups].map(([name, items]) => [name, items.length > 1 ? items.map(dataOf) : items.map(dataOf)[0]]),
  );
}
