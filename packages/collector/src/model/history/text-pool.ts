import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { detach } from '../detach.ts';
import { cutAtMessages, cutByContent } from './cut-text.ts';
import type { Branch, Piece, TextTree } from './text-tree.ts';

/** A branch of pieces holds about this much, and a higher one about `FAN_OUT` branches. */
const BRANCH_CHARS = 16_000;
const FAN_OUT = 3;
const MAX_PARTS = 32;
const LONG_MESSAGE_CHARS = 4096;
const MIN_INSTRUCTIONS_CHARS = 300;
const INSTRUCTIONS = /^[^\]]{0,100}?role": ?"(?:system|developer)"/;
const FROM_USER = /^[^\]]{0,100}?role": ?"user"/;
const RECENT_MESSAGE_CHARS = 4 * 2 ** 20;
const NODE_WEIGHT = 100;

function mix(hash: number, other: number): number {
  const mixed = Math.imul(hash ^ other, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}

/** A branch also ends before the user speaks, so that a turn's history is made of whole earlier turns. */
function endsRun(item: TextTree, next: TextTree | undefined): boolean {
  if (item.parts) return true;
  return (
    next !== undefined && (item.hash % BRANCH_CHARS < item.length || (item.length > 10 && !next.parts && next.isUser))
  );
}

/** Makes trees, and gives one object for all equal pieces and for all equal branches. */
export class TextPool {
  /** About how much memory it holds. */
  weight = 0;
  readonly #pieces = new Map<string, Piece>();
  readonly #branches = new Map<string, Branch>();
  #recentMessages: LRUCache<string, Branch> | undefined;
  #nextId = 0;

  piece(source: string): Piece {
    let piece = this.#pieces.get(source);
    if (!piece) {
      const text = detach(source);
      piece = { id: this.#nextId++, length: text.length, hash: crc32(text), text, isUser: FROM_USER.test(text) };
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
      const length = parts.reduce((sum, part) => sum + part.length, 0);
      const hash = parts.reduce((mixed, part) => mix(mixed, part.hash), 0);
      branch = { id: this.#nextId++, length, hash, parts, isMessage };
      this.#branches.set(key, branch);
      this.weight += NODE_WEIGHT + 2 * key.length;
    }
    return branch;
  }

  /** A list of messages. Its last ones stay loose under the root, since the next call will add to them. */
  history(text: string): Branch {
    const messages = cutAtMessages(text).map((message) => {
      const { length } = message;
      const standsAlone =
        length >= LONG_MESSAGE_CHARS || (length >= MIN_INSTRUCTIONS_CHARS && INSTRUCTIONS.test(message));
      return standsAlone ? this.#message(message) : this.piece(message);
    });
    return this.branch(this.#gather(messages));
  }

  /** Text that every call sends as it is, such as instructions or tool definitions. */
  standing(text: string): Branch {
    return this.branch([this.#message(text)]);
  }

  #message(text: string): Branch {
    this.#recentMessages ??= new LRUCache({ maxSize: RECENT_MESSAGE_CHARS, sizeCalculation: (_, key) => key.length });
    let message = this.#recentMessages.get(text);
    if (!message) {
      const pieces = text.length < LONG_MESSAGE_CHARS ? [text] : cutByContent(text);
      message = this.branch(this.#gather(pieces.map((piece) => this.piece(piece))), true);
      this.#recentMessages.set(detach(text), message);
    }
    return message;
  }

  /** Joins neighbours into branches, and those into higher ones. What follows the last branch of a level stays loose. */
  #gather(items: TextTree[], level = 0): TextTree[] {
    const branches: TextTree[] = [];
    let start = 0;
    for (let end = 1; end <= items.length; end++) {
      const item = items[end - 1] as TextTree;
      const count = end - start;
      const endsBranch = level === 0 ? endsRun(item, items[end]) : count > 1 && mix(item.hash, level) % FAN_OUT === 0;
      if (!endsBranch && count < MAX_PARTS) continue;
      branches.push(count === 1 && item.parts ? item : this.branch(items.slice(start, end)));
      start = end;
    }
    return start === 0 ? items : this.#gather(branches, level + 1).concat(items.slice(start));
  }
}
