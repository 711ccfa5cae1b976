const ID_LENGTH = 100;

/** A model's id without the gateway, region or vendor before it, as in `bedrock/us.anthropic.claude-opus-4`. */
export const bareModelId = (id: string): string =>
  id
    .slice(id.lastIndexOf('/') + 1)
    .slice(0, ID_LENGTH)
    .toLowerCase()
    .replace(/^(?:[a-z]+[.:])+/, '')
    .replaceAll(' ', '-');

/** Each maker's largest, dearest line. */
const FRONTIER =
  /opus|fable|mythos|frontier|^gpt-?(?:4\.5|[5-9])|^gpt-4(?:-turbo|-32k|-\d{4}|$)|^o[1-9](?:-|$)|^gemini.*-(?:pro|ultra)|^grok-[3-9]/;
const SMALLER = /-(?:mini|nano|lite|flash|fast|small|spark|luna|terra)\b/;

export function isFrontierModel(id: string): boolean {
  const bare = bareModelId(id);
  return FRONTIER.test(bare) && (bare.includes('opus') || !SMALLER.test(bare));
}
