import { isUtf8 } from 'node:buffer';

/** Room up to this size is kept for the next line. More is let go, since parsing a large document needs the memory. */
const KEPT_ROOM = 4 * 1024 * 1024;

/** Bytes gathered in one place. A list of chunks would hold a large document twice when it was joined. */
export class ByteStore {
  #room = Buffer.alloc(0);
  #size = 0;

  get size(): number {
    return this.#size;
  }

  add(bytes: Buffer): void {
    const size = this.#size + bytes.length;
    if (size > this.#room.length) {
      // Room costs no memory until it is written to.
      const larger = Buffer.allocUnsafe(size * 4);
      this.#room.copy(larger, 0, 0, this.#size);
      this.#room = larger;
    }
    this.#room.set(bytes, this.#size);
    this.#size = size;
  }

  /** Empties the store. */
  take(): Buffer {
    return Buffer.from(this.#empty());
  }

  /** Empties the store. */
  takeText(): { text: string; isValid: boolean } {
    const bytes = this.#empty();
    return { text: bytes.toString(), isValid: isUtf8(bytes) };
  }

  #empty(): Buffer {
    const bytes = this.#room.subarray(0, this.#size);
    if (this.#room.length > KEPT_ROOM) this.#room = Buffer.alloc(0);
    this.#size = 0;
    return bytes;
  }
}
