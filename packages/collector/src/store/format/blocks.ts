// A branch of a text that other traces are likely to hold too is stored once, under a digest of its content.
import { hash } from 'node:crypto';
import type { TextPool } from '../../model/history/text-pool.ts';
import { type Branch, joinTree, type TextTree } from '../../model/history/text-tree.ts';
import { MARKER_PATTERN } from '../../model/marker.ts';
import { compress, decompress } from './compression.ts';

export interface Block {
  digest: string;
  /** The blocks that it is made of, besides pieces of its own. */
  parts: Block[];
  /** The length of its own pieces. */
  ownChars: number;
  /** Each marker in it or in its parts, once. */
  markers: string[];
  /** Most blocks are stored already, so this is left until it is needed. */
  body(): Uint8Array;
}

/** A piece as its text, and another block as its digest in a list. */
type StoredBlock = [isMessage: 0 | 1, ...parts: (string | [digest: string])[]];

const markersIn = (tree: TextTree): string[] => joinTree(tree).match(MARKER_PATTERN) ?? [];

const blocks = new WeakMap<Branch, Block>();

function storedJson({ isMessage, parts }: Branch): string {
  const stored: StoredBlock = [
    isMessage ? 1 : 0,
    ...parts.map((part): string | [string] => (part.parts ? [blockOf(part).digest] : part.text)),
  ];
  return JSON.stringify(stored);
}

export function blockOf(branch: Branch): Block {
  let block = blocks.get(branch);
  if (!block) {
    const json = storedJson(branch);
    const parts = branch.parts.flatMap((part) => (part.parts ? blockOf(part) : []));
    // The pieces of one message may cut a marker in two.
    const markers = branch.isMessage
      ? markersIn(branch)
      : branch.parts.flatMap((part) => (part.parts ? blockOf(part).markers : markersIn(part)));
    block = {
      digest: hash('sha256', json, 'base64url').slice(0, 16),
      parts,
      ownChars: branch.parts.reduce((sum, part) => sum + (part.parts ? 0 : part.length), 0),
      markers: [...new Set(markers)],
      body: () => compress(json),
    };
    blocks.set(branch, block);
  }
  return block;
}

/** Reads stored texts, each once. */
export class BlockReader {
  readonly pool: TextPool;
  /** The size of the chunks that were unpacked with it. */
  readonly unpacked = { chars: 0, records: 0 };
  #bodies: ReadonlyMap<string, Uint8Array>;
  readonly #branches = new Map<string, Branch>();
  readonly #texts = new Map<string, string>();

  constructor(bodies: ReadonlyMap<string, Uint8Array>, pool: TextPool) {
    this.#bodies = bodies;
    this.pool = pool;
  }

  has(digest: string): boolean {
    return this.#branches.has(digest);
  }

  /** Takes the bodies that further traces need, in place of those that it had. */
  goOn(bodies: ReadonlyMap<string, Uint8Array>): this {
    this.#bodies = bodies;
    return this;
  }

  /** A plain text, as format 1 stored instructions. */
  text(digest: string): string {
    const text = this.#texts.get(digest) ?? this.#decompress(digest);
    this.#texts.set(digest, text);
    return text;
  }

  #decompress(digest: string): string {
    const body = this.#bodies.get(digest);
    if (!body) throw new Error(`the stored text ${digest} is missing`);
    return decompress(body);
  }

  branch(digest: string): Branch {
    let branch = this.#branches.get(digest);
    if (!branch) {
      const [isMessage, ...parts]: StoredBlock = JSON.parse(this.#decompress(digest));
      const read = (part: string | [string]): TextTree =>
        typeof part === 'string' ? this.pool.piece(part) : this.branch(part[0]);
      branch = this.pool.branch(parts.map(read), isMessage === 1);
      this.#branches.set(digest, branch);
    }
    return branch;
  }
}
