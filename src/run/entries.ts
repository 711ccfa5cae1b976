import { AegisError } from '../errors.ts';
import { MEBIBYTE, nameOfInput, readChunks } from '../files.ts';
import { isRecord, parseJson } from '../json.ts';
import { grouped } from '../text.ts';
import { ByteStore } from './byte-store.ts';
import { jsonValues } from './json-values.ts';

export const FILE_LIMIT = 1024 * MEBIBYTE;
/** For one line, or for a file that is one JSON document: either is held in memory whole. */
const VALUE_LIMIT = 256 * MEBIBYTE;
export const LINE_LIMIT = 2_000_000;
/** Past this many, the file is not a transcript with some damage but something else. */
export const UNREADABLE_LIMIT = 100_000;

const NEWLINE = 0x0a;
// One object straight after another cannot happen inside a JSON document.
const LINE_JOINS = ['}\n{"', '}\r\n{"'];
const DOCUMENT_START = /^[ \t\ufeff]*(?:\{|\[[ \t]*(?:[{\]]|$))/m;
const INDENTED_MEMBER = /^[ \t]+["{]/m;

const NOT_UTF8 = 'is not UTF-8 text. Save it as UTF-8.';
const OTHER_CONTENT: [signature: string, fault: string][] = [
  ['28b52ffd', 'is compressed. Unpack it with `zstd -d`.'],
  ['1f8b', 'is compressed. Unpack it with `gunzip`.'],
  ['504b0304', 'is a zip archive. Unpack it.'],
  ['fffe', 'is UTF-16 text. Save it as UTF-8.'],
  ['feff', 'is UTF-16 text. Save it as UTF-8.'],
];

export interface EntrySink {
  /** One line's object, a whole document, or a member of a document that is an array. */
  entry(entry: Record<string, unknown>, line: number): void;
  unreadable(line: number): void;
  /** The file is not in lines, and does not parse whole. `explain` throws the reason. */
  brokenDocument?(explain: () => void): void;
}

/** Gives `sink` the JSON objects of a file: as a stream if it holds one a line, else once all of it is read. */
export async function readEntries(path: string, sink: EntrySink): Promise<void> {
  const reader = new EntryReader(nameOfInput(path), sink);
  for await (const chunk of readChunks(path, FILE_LIMIT)) reader.write(chunk);
  reader.end();
}

class EntryReader {
  readonly #source: string;
  readonly #sink: EntrySink;
  readonly #held = new ByteStore();
  #inLines = false;
  #line = 0;
  #unreadable = 0;

  constructor(source: string, sink: EntrySink) {
    this.#source = source;
    this.#sink = sink;
  }

  write(chunk: Buffer): void {
    if (!this.#inLines && !this.#held.size) this.#checkSignature(chunk);
    if (this.#inLines) return this.#readLines(chunk);
    this.#hold(chunk);
    this.#inLines = LINE_JOINS.some((join) => chunk.includes(join));
    if (this.#inLines) this.#readLines(this.#held.take());
  }

  end(): void {
    if (this.#inLines) this.#readLine();
    else this.#readDocument();
  }

  /** A status line may come before the document. */
  #readDocument(): void {
    const { text, isValid } = this.#held.takeText();
    const start = text.search(DOCUMENT_START);
    const values = start < 0 ? undefined : jsonValues(text.slice(start));
    if (values) {
      this.#readLines(Buffer.from(text.slice(0, start)));
      this.#line++;
      return this.#deliver(values, isValid);
    }
    if (!isValid) this.#refuse(NOT_UTF8);
    const explain = () => parseJson(text.replace(/^\ufeff/, ''), this.#source);
    // An indented line is part of a document, and must not be taken for an entry.
    if (start >= 0 && INDENTED_MEMBER.test(text)) explain();
    if (start >= 0 || !text.trim()) this.#sink.brokenDocument?.(explain);
    this.#readLines(Buffer.from(text));
    this.#readLine();
  }

  #readLines(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#hold(chunk.subarray(start, end));
      this.#readLine();
      start = end + 1;
    }
    this.#hold(chunk.subarray(start));
  }

  #readLine(): void {
    if (++this.#line > LINE_LIMIT) this.#refuse(`is over the limit of ${grouped(LINE_LIMIT)} lines.`);
    const { text, isValid } = this.#held.takeText();
    const values = jsonValues(text);
    if (values) return this.#deliver(values, isValid);
    if (++this.#unreadable > UNREADABLE_LIMIT)
      this.#refuse(`has over ${grouped(UNREADABLE_LIMIT)} lines that are not JSON.`);
    this.#sink.unreadable(this.#line);
  }

  #deliver(values: unknown[], isValid: boolean): void {
    if (!isValid) this.#refuse(NOT_UTF8);
    for (const value of values) {
      for (const entry of Array.isArray(value) ? value : [value])
        if (isRecord(entry)) this.#sink.entry(entry, this.#line);
    }
  }

  #hold(bytes: Buffer): void {
    if (this.#held.size + bytes.length > VALUE_LIMIT) {
      this.#refuse(`holds a line or a document over the limit of ${VALUE_LIMIT / MEBIBYTE} MiB.`);
    }
    this.#held.add(bytes);
  }

  #checkSignature(start: Buffer): void {
    const opening = start.toString('hex', 0, 4);
    for (const [signature, fault] of OTHER_CONTENT) if (opening.startsWith(signature)) this.#refuse(fault);
  }

  #refuse(fault: string): never {
    throw new AegisError(`${this.#source}: ${fault}`);
  }
}
