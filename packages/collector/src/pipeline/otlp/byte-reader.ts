/** A file or a body is damaged in a way that leaves nothing after this point readable. */
export class DamagedData extends Error {}

/** Reads exact numbers of bytes from a stream. */
export class ByteReader {
  readonly #source: AsyncIterator<Buffer>;
  #held: Buffer = Buffer.alloc(0);

  constructor(source: AsyncIterable<Buffer>) {
    this.#source = source[Symbol.asyncIterator]();
  }

  /** The next bytes, which stay unread. Fewer than `count` only at the end. */
  async peek(count: number): Promise<Buffer> {
    const parts = [this.#held];
    for (let length = this.#held.length; length < count; ) {
      const { done, value } = await this.#source.next();
      if (done) break;
      parts.push(value);
      length += value.length;
    }
    if (parts.length > 1) this.#held = Buffer.concat(parts);
    return this.#held.subarray(0, count);
  }

  async read(count: number): Promise<Buffer> {
    const bytes = await this.peek(count);
    if (bytes.length < count) throw new DamagedData('the data is cut off');
    this.#held = this.#held.subarray(count);
    return bytes;
  }

  async atEnd(): Promise<boolean> {
    return (await this.peek(1)).length === 0;
  }

  /** All that is still unread. */
  async *rest(): AsyncGenerator<Buffer> {
    yield this.#held;
    yield* { [Symbol.asyncIterator]: () => this.#source };
  }
}
