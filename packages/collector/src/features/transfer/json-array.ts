import { DamagedData } from '../../pipeline/otlp/byte-reader.ts';
import { type Message, MessageParts, TOO_LARGE } from './message.ts';

const [QUOTE, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\,{}[]');
/** White space, and the byte order mark that each of several joined files may bring. */
const BLANK = new Set(Buffer.from(' \t\r\n\ufeff'));

/** Not every text that opens with a bracket is an array: a log line may, too. */
export const isJsonArray = (head: Buffer): boolean => /^\s*(?:\[\s*)+(?:[{\]]|$)/.test(head.toString());

/** Finds the items of arrays without parsing them, and holds one at a time. */
class ItemSplitter {
  readonly #item = new MessageParts();
  #number = 1;
  #openArrays = 0;
  #isInItem = false;
  /** Of objects within the item. */
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  get place(): string {
    return `item ${this.#number}`;
  }

  get isCutOff(): boolean {
    return this.#isInItem || this.#openArrays > 0;
  }

  add(chunk: Buffer): Message[] {
    const messages: Message[] = [];
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index] as number;
      if (this.#isInString) {
        if (byte === QUOTE && !this.#isEscaped) this.#isInString = false;
        this.#isEscaped = byte === BACKSLASH && !this.#isEscaped;
        continue;
      }
      if (this.#depth === 0) {
        const isMark = byte === COMMA || byte === OPEN_ARRAY || byte === CLOSE_ARRAY;
        // An item that is no object ends at the next mark.
        if (isMark && this.#isInItem) messages.push(this.#take(chunk.subarray(start, index)));
        if (byte === OPEN_ARRAY) this.#openArrays++;
        else if (byte === CLOSE_ARRAY && this.#openArrays > 0) this.#openArrays--;
        if (isMark || BLANK.has(byte)) continue;
        if (!this.#isInItem) start = index;
        this.#isInItem = true;
      }
      if (byte === QUOTE) this.#isInString = true;
      else if (byte === OPEN_OBJECT) this.#depth++;
      else if (byte === CLOSE_OBJECT && this.#depth > 0 && --this.#depth === 0) {
        messages.push(this.#take(chunk.subarray(start, index + 1)));
      }
    }
    if (this.#isInItem) this.#item.add(chunk.subarray(start));
    return messages;
  }

  #take(lastPart: Buffer): Message {
    const { place } = this;
    this.#item.add(lastPart);
    const body = this.#item.take();
    this.#isInItem = false;
    this.#number++;
    return body ? { place, encoding: 'json', body } : { place, problem: TOO_LARGE };
  }
}

/** The items of a JSON array, or of several that were joined. */
export async function* arrayMessages(chunks: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  const splitter = new ItemSplitter();
  try {
    for await (const chunk of chunks) yield* splitter.add(chunk);
    if (splitter.isCutOff) throw new DamagedData('the array is cut off here, or a bracket or quote is missing');
  } catch (error) {
    if (!(error instanceof DamagedData)) throw error;
    yield { place: splitter.place, problem: error.message };
  }
}
