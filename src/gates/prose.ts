/** Markdown as its reader takes it. */
export interface Prose {
  /** Each with its inline code. Comments and unticked tasks assert nothing, and are left out. */
  sentences: string[];
  /** The lines of fenced code. */
  codeLines: string[];
}

const FENCE = /^(?:```|~~~)(?!.*```)/;
const UNTICKED_TASK = /^(?:[-*+]|\d+\.) \[ \]/;
const LINE_MARKS = /^(?:(?:[-*+>]|#{1,6}|\d+[.)]|\[[xX]\]) +){1,5}/;

/** Inline code, which is passed over, or the end of a sentence with any citations that trail it. */
const SENTENCE_END =
  /`[^`]{1,300}`|(?<!\b(?:e\.g|i\.e|vs|approx|incl|max|min|cf))([.!?。](?: ?[[【][^\]】]{1,60}[\]】](?! [a-z])){0,5})(?:\s|$)/g;

export function readProse(markdown: string): Prose {
  const paragraphs: string[] = [];
  const codeLines: string[] = [];
  let inFence = false;
  let wraps = false;
  for (const raw of withoutComments(markdown).split('\n')) {
    const line = raw.trim();
    const isFence = FENCE.test(line);
    if (isFence) inFence = !inFence;
    else if (inFence) for (const piece of inPieces(line)) codeLines.push(piece);
    else if (wraps && /^[a-z]/.test(line)) paragraphs.push(`${paragraphs.pop()} ${line}`);
    else paragraphs.push(line);
    wraps = !inFence && !isFence && line !== '';
  }
  const sentences = paragraphs.filter((text) => text && !UNTICKED_TASK.test(text)).flatMap(splitSentences);
  return { sentences, codeLines };
}

function withoutComments(markdown: string): string {
  const [first = '', ...rest] = markdown.split('<!--');
  return first + rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part)).join('');
}

function splitSentences(paragraph: string): string[] {
  const text = paragraph.replace(LINE_MARKS, '').replaceAll('**', '').replaceAll('’', "'").replace(/\s+/g, ' ');
  const marked = text.replace(SENTENCE_END, (whole, end?: string) => (end ? `${end}\n` : whole));
  return marked.split('\n').filter(Boolean).flatMap(inPieces);
}

const SENTENCE_LENGTH = 2_000;

/** No one writes a longer sentence. It is read in pieces, cut at a comma where there is one, so its cost stays linear. */
function inPieces(sentence: string): string[] {
  const pieces: string[] = [];
  let rest = sentence;
  while (rest.length > SENTENCE_LENGTH) {
    const head = rest.slice(0, SENTENCE_LENGTH);
    const cuts = [head.lastIndexOf(', ') + 1, head.lastIndexOf(' ')];
    const cut = cuts.find((at) => at > SENTENCE_LENGTH / 2) ?? SENTENCE_LENGTH;
    pieces.push(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  return [...pieces, rest];
}

export const INLINE_CODE = /`([^`]{1,300})`/g;

/** A pattern for any of the whole words or phrases in `lists`, which are separated by `|`. */
export const anyWord = (...lists: string[]): RegExp => new RegExp(`\\b(?:${lists.join('|')})\\b`, 'i');

// What qualifies a word stands near it, and a bound keeps a sentence of any length linear.
const REACH = 160;

export const textBefore = (text: string, at: number): string => text.slice(Math.max(0, at - REACH), at);
export const textAfter = (text: string, at: number): string => text.slice(at, at + REACH);
