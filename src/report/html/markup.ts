import { visible } from '../inert.ts';

/** HTML that is safe to put in a page. Anything else that reaches a template is shown as text. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

function toSource(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(toSource).join('');
  if (content === false || content === null || content === undefined) return '';
  const text = String(content).split(/\r?\n/).map(visible).join('\n');
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template that escapes what is put in it. */
export const markup = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(parts.map((part, index) => part + toSource(contents[index])).join(''));

/** Prose in which backticks mark names. */
export const prose = (text: string): Content =>
  text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part));
