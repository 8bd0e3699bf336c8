/** Builds a copy of a text with stretches replaced, from left to right. */
export class Splicer {
  readonly #source: string;
  #output = '';
  #read = 0;

  constructor(source: string) {
    this.#source = source;
  }

  replace(start: number, end: number, text: string): void {
    this.#output += this.#source.slice(this.#read, start) + text;
    this.#read = end;
  }

  toString(): string {
    return this.#read === 0 ? this.#source : this.#output + this.#source.slice(this.#read);
  }
}
