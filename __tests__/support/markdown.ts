import MarkdownIt from 'markdown-it';

/** Text that would act in Markdown, on GitHub or in an Actions log if it were let through. */
export const HOSTILE_TEXTS = [
  '@octocat',
  '<img src=x onerror=alert(1)>',
  '[link](https://example.com/evil)',
  '![](https://example.com/evil.png)',
  'www.example.com/evil',
  'evil@example.com',
  '` @octocat `',
  '`` @octocat ``` <b>',
  'a`b`@octocat`c',
  '\\` @octocat',
  '</details><h1>evil</h1>',
  '<!--',
  'x\n\n# evil\n',
  'x\r::error::evil',
  '##[error]evil',
  '#123 GH-123',
  '$\\color{green}evil$ :white_check_mark:',
  '| evil | ~~evil~~ **evil**',
  '&#64;octocat',
];

export const toHtml = (markdown: string): string => new MarkdownIt({ html: true, linkify: true }).render(markdown);

/** What in the Markdown would link, mention, embed or command, outside code. Empty when it is inert. */
export function liveParts(markdown: string): string[] {
  const outsideCode = toHtml(markdown).replace(/<code[^>]*>[^<]*<\/code>/g, '');
  const live =
    outsideCode.match(/<(?:img|h1|b|s)\b|<a href="[^"]*example|<!--(?! aegis)|@\w|#\d|GH-\d|\$|:\w+:/g) ?? [];
  return [...live, ...(markdown.match(/##\[|^\s*::/gm) ?? [])];
}
