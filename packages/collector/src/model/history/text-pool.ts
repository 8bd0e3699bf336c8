import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { detach } from '../detach.ts';
import { cutAtMessages, cutByContent, endOfMessage } from './cut-text.ts';
import { gather, mix } from './gather.ts';
import type { Branch, Piece, TextTree } from './text-tree.ts';

const LONG_MESSAGE_CHARS = 4096;
const MIN_INSTRUCTIONS_CHARS = 300;
const INSTRUCTIONS = /^[^\]]{0,100}?role": ?"(?:system|developer)"/;
const RECENT_MESSAGE_CHARS = 4 * 2 ** 20;
const NODE_WEIGHT = 100;

/** Makes trees, and gives one object for all equal pieces and for all equal branches. */
export class TextPool {
  /** About how much memory it holds. */
  weight = 0;
  /** A history with less than this after its instructions is not cut into messages, which saves time and costs space. */
  shortChars = 0;
  readonly #pieces = new Map<string, Piece>();
  readonly #branches = new Map<string, Branch>();
  #recentMessages: LRUCache<string, Branch> | undefined;
  /** The last history, whose start the next is likely to repeat. */
  #last: { text: string; items: TextTree[]; isShort: boolean } = { text: '', items: [], isShort: true };
  #nextId = 0;

  piece(source: string): Piece {
    let piece = this.#pieces.get(source);
    if (!piece) {
      const text = detach(source);
      piece = { id: this.#nextId++, length: text.length, hash: crc32(text), text };
      this.#pieces.set(text, piece);
      this.weight += NODE_WEIGHT + Buffer.byteLength(text);
    }
    return piece;
  }

  branch(parts: TextTree[], isMessage = false): Branch {
    let key = isMessage ? 'm' : '';
    for (const { id } of parts) key += `${id},`;
    let branch = this.#branches.get(key);
    if (!branch) {
      branch = this.#newBranch(parts, isMessage);
      this.#branches.set(key, branch);
      this.weight += NODE_WEIGHT + 2 * key.length;
    }
    return branch;
  }

  /** A list of messages. Its last ones stay loose under the root, since the next call will add to them. */
  history(text: string): Branch {
    const opening = INSTRUCTIONS.exec(text);
    const start = opening ? endOfMessage(text, opening[0].length) : 0;
    const standing = start >= MIN_INSTRUCTIONS_CHARS ? [this.#message(text.slice(0, start))] : [];
    const rest = text.slice(standing[0]?.length ?? 0);
    const isShort = rest.length < this.shortChars;
    const items = isShort === this.#last.isShort ? this.#repeatedItems(rest) : [];
    const added = rest.slice(items.reduce((sum, { length }) => sum + length, 0));
    // The next call's history differs from this one in its closing bracket.
    if (isShort)
      for (const part of added.endsWith('}]') ? [added.slice(0, -1), ']'] : [added]) items.push(this.#loose(part));
    else for (const message of cutAtMessages(added)) items.push(this.#item(message));
    this.#last = { text: rest, items, isShort };
    return this.#newBranch([...standing, ...(isShort ? items : gather(items, this))], false);
  }

  /** Text that every call sends as it is, such as instructions or tool definitions. */
  standing(text: string): Branch {
    return this.branch([this.#message(text)]);
  }

  /** All but the last item of the last history, if this one begins with them. */
  #repeatedItems(text: string): TextTree[] {
    const { text: last, items } = this.#last;
    const length = last.length - (items.at(-1)?.length ?? 0);
    return text.length > length && text.slice(0, length) === last.slice(0, length) ? items.slice(0, -1) : [];
  }

  #newBranch(parts: TextTree[], isMessage: boolean): Branch {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    const hash = parts.reduce((mixed, part) => mix(mixed, part.hash), 0);
    return { id: this.#nextId++, length, hash, parts, isMessage };
  }

  /** A piece that is not worth remembering. */
  #loose(text: string): Piece {
    return { id: this.#nextId++, length: text.length, hash: 0, text };
  }

  #item(text: string): TextTree {
    const { length } = text;
    const standsAlone = length >= LONG_MESSAGE_CHARS || (length >= MIN_INSTRUCTIONS_CHARS && INSTRUCTIONS.test(text));
    return standsAlone ? this.#message(text) : this.piece(text);
  }

  #message(text: string): Branch {
    this.#recentMessages ??= new LRUCache({ maxSize: RECENT_MESSAGE_CHARS, sizeCalculation: (_, key) => key.length });
    let message = this.#recentMessages.get(text);
    if (!message) {
      const pieces = (text.length < LONG_MESSAGE_CHARS ? [text] : cutByContent(text)).map((each) => this.piece(each));
      message = this.branch(gather(pieces, this), true);
      this.#recentMessages.set(detach(text), message);
    }
    return message;
  }
}
