import { styleText } from 'node:util';

export type Style = (format: Parameters<typeof styleText>[0], text: string) => string;

export const plain: Style = (_format, text) => text;

/** Colour where the stream shows it, honouring NO_COLOR. */
export const styleFor = (stream: NodeJS.WriteStream): Style =>
  stream.isTTY && stream.hasColors() ? (format, text) => styleText(format, text) : plain;

/** Breaks `text` at spaces into lines of at most `width` characters, where its words allow. */
export function wrapped(text: string, width: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(' ')) {
      const last = lines.at(-1);
      if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
      else lines.push(word);
    }
    return lines;
  });
}

export const LABEL_COLOURS = { blocked: 'red', warning: 'yellow', waived: 'cyan' } as const;
