import { DamagedData } from '../../pipeline/otlp/byte-reader.ts';
import { type Message, MessageParts, TOO_LARGE } from './message.ts';

const byteOf = (character: string): number => character.charCodeAt(0);
const NEWLINE = byteOf('\n');
const QUOTE = byteOf('"');
const BACKSLASH = byteOf('\\');
const OPEN = byteOf('{');
const CLOSE = byteOf('}');
const SPACE = byteOf(' ');
const BOM = Buffer.from('\ufeff');
const REQUEST_START = /^\{\s*"resource(?:Spans|Logs|Metrics|Profiles)"/;

/** Without white space at its ends, or the byte order mark that each of several joined files may bring. */
function trim(line: Buffer): Buffer {
  let start = line[0] === BOM[0] && line.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0;
  let end = line.length;
  while (start < end && (line[start] as number) <= SPACE) start++;
  while (start < end && (line[end - 1] as number) <= SPACE) end--;
  return line.subarray(start, end);
}

/** How many more objects a line opens than it closes. No JSON string runs over a line break. */
function depthChange(line: Buffer): number {
  let change = 0;
  let inString = false;
  for (let index = 0; index < line.length; index++) {
    const byte = line[index];
    if (byte === QUOTE) inString = !inString;
    else if (byte === BACKSLASH) index++;
    else if (byte === OPEN && !inString) change++;
    else if (byte === CLOSE && !inString) change--;
  }
  return change;
}

/** Turns lines into messages. A message is one line, or an object that was printed over several. */
class LineJoiner {
  readonly messages: Message[] = [];
  readonly #document = new MessageParts();
  #firstNumber = 0;
  #lastNumber = 0;
  #depth = 0;

  /** `untrimmed` is null for a line that was too long to keep. */
  add(untrimmed: Buffer | null, number: number): void {
    const line = untrimmed && trim(untrimmed);
    if (line?.length === 0) return;
    // A line that was cut short must not swallow the good ones after it.
    if (!line || (line[0] === OPEN && REQUEST_START.test(line.toString('latin1', 0, 64)))) this.end();
    if (!line || (this.#document.isEmpty && (line[0] !== OPEN || line.at(-1) === CLOSE))) {
      this.#emit(`line ${number}`, line);
      return;
    }
    if (this.#document.isEmpty) this.#firstNumber = number;
    this.#lastNumber = number;
    this.#document.add(line);
    this.#depth += depthChange(line);
    if (this.#depth <= 0) this.end();
  }

  end(): void {
    if (this.#document.isEmpty) return;
    const [first, last] = [this.#firstNumber, this.#lastNumber];
    this.#emit(first === last ? `line ${first}` : `lines ${first}-${last}`, this.#document.take());
    this.#depth = 0;
  }

  #emit(place: string, body: Buffer | null): void {
    this.messages.push(body ? { place, encoding: 'json', body } : { place, problem: TOO_LARGE });
  }
}

export async function* jsonMessages(chunks: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  const joiner = new LineJoiner();
  const line = new MessageParts();
  let number = 1;
  try {
    for await (const chunk of chunks) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        if (end > start) line.add(chunk.subarray(start, end));
        if (!line.isEmpty) joiner.add(line.take(), number);
        number++;
        start = end + 1;
      }
      line.add(chunk.subarray(start));
      yield* joiner.messages.splice(0);
    }
  } catch (error) {
    if (!(error instanceof DamagedData)) throw error;
    yield { place: `line ${number}`, problem: error.message };
    return;
  }
  joiner.add(line.take(), number);
  joiner.end();
  yield* joiner.messages;
}
