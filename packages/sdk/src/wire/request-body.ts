import { hash } from 'node:crypto';

/** A request's body as its transport has it. Bytes are decoded only to be read, since their text takes twice the room. */
export class RequestBody {
  #content: string | Uint8Array;
  #digest: string | undefined;

  constructor(content: string | Uint8Array) {
    this.#content = content;
  }

  text(): string {
    return typeof this.#content === 'string' ? this.#content : new TextDecoder().decode(this.#content);
  }

  digest(): string {
    this.#digest ??= hash('sha256', this.#content, 'base64');
    return this.#digest;
  }

  /** Keeps only the digest. */
  release(): void {
    this.digest();
    this.#content = '';
  }
}
