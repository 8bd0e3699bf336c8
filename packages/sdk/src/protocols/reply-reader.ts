import { ByteLog } from '../support/byte-log.ts';
import { EventSplitter, eventsIn, join, type Piece, writeEvent } from './event-splitter.ts';
import { parseJson, writeJson } from './json.ts';
import type { Gatherer, Progress, Protocol, ProtocolResponse } from './protocol.ts';

/** What may yet be refused, and so must not reach the caller before it is judged. */
export interface Holds {
  text: boolean;
  call(name: string): boolean;
}

const MAX_REPLY_BYTES = 256 * 1024 * 1024;
/** White space, and a byte order mark. */
const BLANK = [0x20, 0x09, 0x0a, 0x0d, 0xef, 0xbb, 0xbf];
const decoder = new TextDecoder();
const JSON_STARTS = [0x7b, 0x5b];

/**
 * Reads a reply, whole or streamed, and says which of its bytes may go on to the caller now. From the first event that
 * must wait, all wait, so that a reply which is allowed arrives byte for byte as it was sent.
 *
 * With `holds`, what cannot be read throws, since it cannot be judged. Without, it passes.
 */
export class ReplyReader {
  /** Whether any text, reasoning or tool call has come. */
  hasContent = false;
  /** Whether the reply is complete, though the connection may not have ended. */
  isWhole = false;
  /** Whether it went on unchanged. */
  isReleased = false;
  /** With `holds`, what has passed before the verdict. */
  readonly sent = new ByteLog();
  readonly #protocol: Protocol;
  readonly #holds: Holds | undefined;
  readonly #splitter = new EventSplitter();
  readonly #gatherer: Gatherer<unknown, unknown> | undefined;
  readonly #heldEvents: unknown[] = [];
  /** Servers mislabel their replies, so the first byte decides. */
  #format: 'json' | 'events' | undefined;
  #chunks: Uint8Array[] = [];
  #held: Uint8Array[] = [];
  #json: unknown;
  #bytes = 0;
  #hasEvents = false;
  #hasCalls = false;
  #hasFinished = false;
  #isHolding: boolean;

  constructor(protocol: Protocol, holds: Holds | undefined) {
    this.#protocol = protocol;
    this.#holds = holds;
    this.#gatherer = protocol.gather?.();
    this.#isHolding = holds?.text === true;
  }

  get isEventStream(): boolean {
    return this.#format === 'events';
  }

  /** Whether the model has finished, and the stream is held only for its usage and its last event. */
  get isEnding(): boolean {
    return this.#hasFinished && !this.isWhole;
  }

  /** Returns the bytes that may pass. */
  push(chunk: Uint8Array): Uint8Array {
    this.#bytes += chunk.length;
    if (this.#bytes > MAX_REPLY_BYTES) {
      if (this.#holds) throw new RangeError(`A model's reply of more than ${MAX_REPLY_BYTES} bytes cannot be judged.`);
      return join([...this.#held.splice(0), ...this.#splitter.close().map(({ bytes }) => bytes), chunk]);
    }
    this.#chunks.push(chunk);
    const first = this.#format ? undefined : chunk.find((byte) => !BLANK.includes(byte));
    const isFirst = first !== undefined;
    if (isFirst) this.#format = JSON_STARTS.includes(first) ? 'json' : 'events';
    if (this.#format === 'events') return this.#take(this.#splitter.push(join(this.#chunks.splice(0))));
    if (!this.#format || this.#holds) return join([]);
    return isFirst ? join(this.#chunks) : chunk;
  }

  /** Call it when the connection ends. Returns the bytes that may pass. */
  close(): Uint8Array {
    const passed = this.#format === 'events' ? this.#take(this.#splitter.close()) : this.#closeJson();
    // Such as JSON in UTF-16, which some clients read.
    if (this.#format === 'events' && !this.#hasEvents) this.#unreadable();
    this.isWhole = true;
    return passed;
  }

  /** All that has been read so far. */
  response(): ProtocolResponse {
    return this.#protocol.readReply(
      this.#json && !Array.isArray(this.#json) ? this.#json : (this.#gatherer?.reply() ?? {}),
    );
  }

  /** The bytes that were held, as they came. */
  release(): Uint8Array {
    this.isReleased = true;
    return join(this.#held.splice(0));
  }

  /** In place of the bytes that were held: the end of an ordinary answer that says `message`. */
  refuse(message: string): Uint8Array {
    if (this.#json && !Array.isArray(this.#json)) return bytesOf(this.#protocol.refuseReply(this.#json, message));
    const events = this.#gatherer?.refuse(message, eventsIn(this.sent.read()), this.#heldEvents) ?? [];
    if (this.#json) return bytesOf(events);
    const { lastData } = this.#protocol;
    return Buffer.from([...events, ...(lastData ? [lastData] : [])].map(writeEvent).join(''));
  }

  /** In place of the bytes that were held, for a reply that the provider has not finished. */
  withhold(): Uint8Array {
    if (!this.#holds) return this.release();
    return this.#json ? bytesOf(this.#protocol.withhold?.(this.#json, this.#holds.text)) : join([]);
  }

  #closeJson(): Uint8Array {
    const bytes = join(this.#chunks.splice(0));
    if (this.#holds || !this.#format) this.#held = [bytes];
    this.#json = parseJson(decoder.decode(bytes));
    if (this.#json === undefined && this.#format) this.#unreadable();
    // Gemini streams one JSON list when it is not asked for events.
    if (Array.isArray(this.#json)) for (const event of this.#json) this.#guarded(() => this.#gatherer?.add(event));
    return join([]);
  }

  #take(pieces: Piece[]): Uint8Array {
    const passed: Uint8Array[] = [];
    for (const { bytes, data, broken } of pieces) {
      if (broken) this.#unreadable();
      const { text, calls = [], end } = this.#progressOf(data);
      this.#hasEvents ||= data !== undefined;
      this.hasContent ||= text === true || calls.length > 0;
      this.#hasCalls ||= calls.length > 0;
      if (this.isReleased) {
        if (this.#holds && (calls.length > 0 || (text && this.#holds.text)))
          throw new TypeError("A model's reply went on after its end.");
        passed.push(bytes);
        continue;
      }
      // A caller that sees the end may leave, run the tools or ask again, and the record must be ready for that.
      this.isWhole ||= end === 'last';
      this.#hasFinished ||= end === 'near' && (this.#hasCalls || !text);
      this.#isHolding ||= this.isWhole || this.#hasFinished || calls.some((name) => this.#holds?.call(name));
      (this.#isHolding ? this.#held : passed).push(bytes);
      if (this.#holds && !this.#isHolding) this.sent.add(bytes);
      else if (this.#holds && typeof data === 'object') this.#heldEvents.push(data);
    }
    return join(passed);
  }

  #progressOf(data: unknown): Progress {
    if (typeof data === 'object') return this.#guarded(() => this.#gatherer?.add(data)) ?? {};
    return data !== undefined && data === this.#protocol.lastData ? { end: 'last' } : {};
  }

  #guarded<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch {
      return this.#unreadable();
    }
  }

  #unreadable(): undefined {
    if (this.#holds) throw new TypeError("A model's reply could not be read, so the policy could not judge it.");
    return undefined;
  }
}

function bytesOf(value: unknown): Uint8Array {
  return Buffer.from(writeJson(value));
}
