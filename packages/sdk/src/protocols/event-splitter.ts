import { parseJson, writeJson } from './json.ts';

/** Some of a stream's bytes, and the event that they hold. Comments and blank lines hold none. */
export interface Piece {
  bytes: Uint8Array;
  /** Parsed JSON, or the text of data that does not begin like JSON. */
  data?: unknown;
  /** It begins like JSON and is none. */
  broken?: boolean;
}

const [LF, CR] = [0x0a, 0x0d];
const decoder = new TextDecoder();

/**
 * Splits server-sent events, however they are cut, and keeps every byte so that they can be passed on unchanged.
 * An event ends with the line that completes its data: some clients act on that without waiting for a blank line.
 */
export class EventSplitter {
  #line: Uint8Array[] = [];
  #event: Uint8Array[] = [];
  #data: string[] = [];
  #endedInCr = false;

  push(given: Uint8Array): Piece[] {
    const chunk = Buffer.from(given.buffer, given.byteOffset, given.byteLength);
    const pieces: Piece[] = [];
    let start = 0;
    if (this.#endedInCr && chunk[0] === LF) {
      start = 1;
      if (this.#event.length > 0) this.#event.push(chunk.subarray(0, 1));
      else pieces.push({ bytes: chunk.subarray(0, 1) });
    }
    for (let at = start; at < chunk.length; at++) {
      if (chunk[at] !== LF && chunk[at] !== CR) continue;
      if (chunk[at] === CR && chunk[at + 1] === LF) at++;
      this.#line.push(chunk.subarray(start, at + 1));
      this.#endLine(pieces);
      start = at + 1;
    }
    if (start < chunk.length) this.#line.push(chunk.subarray(start));
    if (chunk.length > 0) this.#endedInCr = chunk.at(-1) === CR;
    return pieces;
  }

  /** What is left when the stream ends. */
  close(): Piece[] {
    const pieces: Piece[] = [];
    if (this.#line.length > 0) this.#endLine(pieces);
    if (this.#event.length > 0) pieces.push(this.#endEvent());
    return pieces;
  }

  #endLine(pieces: Piece[]): void {
    const bytes = join(this.#line.splice(0));
    const line = decoder.decode(bytes).trim();
    this.#event.push(bytes);
    if (!line.startsWith('data:')) {
      if (line === '' || (line.startsWith(':') && this.#event.length === 1)) pieces.push(this.#endEvent());
      return;
    }
    const data = line.slice('data:'.length).trimStart();
    if (this.#data.push(data) > 1) return;
    const parsed = data.startsWith('{') ? parseJson(data) : data;
    if (parsed === undefined) return;
    this.#data = [];
    pieces.push({ bytes: join(this.#event.splice(0)), data: parsed });
  }

  #endEvent(): Piece {
    const lines = this.#data.splice(0);
    const data = lines.length > 0 ? parseJson(lines.join('\n')) : undefined;
    return { bytes: join(this.#event.splice(0)), data, broken: lines.length > 0 && data === undefined };
  }
}

export function eventsIn(stream: Uint8Array): unknown[] {
  const splitter = new EventSplitter();
  return [...splitter.push(stream), ...splitter.close()]
    .map(({ data }) => data)
    .filter((data) => typeof data === 'object');
}

export function join(chunks: readonly Uint8Array[]): Uint8Array {
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}

export function writeEvent(event: unknown): string {
  const { type } = Object(event);
  const data = typeof event === 'string' ? event : writeJson(event);
  return `${type ? `event: ${type}\n` : ''}data: ${data}\n\n`;
}
