const BLOCK_BYTES = 16 * 1024;

const zlib = (): typeof import('node:zlib') => process.getBuiltinModule('node:zlib');

/** Bytes that come in small pieces and are seldom read again. A stream's events are so alike that they pack to a tenth. */
export class ByteLog {
  readonly #packed: Uint8Array[] = [];
  #block: Uint8Array | undefined;
  #used = 0;

  add(bytes: Uint8Array): void {
    for (let rest = bytes; rest.length > 0; ) {
      this.#block ??= new Uint8Array(BLOCK_BYTES);
      const taken = rest.subarray(0, BLOCK_BYTES - this.#used);
      this.#block.set(taken, this.#used);
      this.#used = (this.#used + taken.length) % BLOCK_BYTES;
      // The copy lets go of the larger buffer that zlib wrote into.
      if (this.#used === 0) this.#packed.push(new Uint8Array(zlib().deflateRawSync(this.#block, { level: 1 })));
      rest = rest.subarray(taken.length);
    }
  }

  read(): Uint8Array {
    const blocks = this.#packed.map((block) => zlib().inflateRawSync(block));
    return Buffer.concat([...blocks, this.#block?.subarray(0, this.#used) ?? new Uint8Array()]);
  }
}
