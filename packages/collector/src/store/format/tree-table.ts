// The trees of one chunk, with each piece and branch once. A node is known by its place in the table.
import type { Branch, TextTree } from '../../model/history/text-tree.ts';
import { type Block, type BlockReader, blockOf } from './blocks.ts';

/**
 * A piece; a block, which takes a place for each node in it, parts first; or a branch, with how many places back each
 * of its parts is.
 */
export type StoredNode = string | [digest: string] | [isMessage: 0 | 1, ...distances: number[]];

function eachNode(tree: TextTree, visit: (tree: TextTree) => void): void {
  if (tree.parts) for (const part of tree.parts) eachNode(part, visit);
  visit(tree);
}

export class TreeTable {
  readonly nodes: StoredNode[] = [];
  readonly blocks: Block[] = [];
  /** How much text the blocks add to the table. */
  blockChars = 0;
  readonly #places = new Map<TextTree, number>();
  #size = 0;

  /**
   * A history that is mostly new here came from earlier turns, so it goes into blocks, which later turns will share. What
   * a call adds to a known one stays in the chunk, where it compresses against the answers and results that it repeats.
   */
  add(root: Branch): number {
    if (this.#knownChars(root) < root.length / 2) for (const part of root.parts) this.#addBlock(part);
    return this.#addInline(root);
  }

  #knownChars(tree: TextTree): number {
    if (this.#places.has(tree)) return tree.length;
    return tree.parts?.reduce((sum, part) => sum + this.#knownChars(part), 0) ?? 0;
  }

  #addBlock(tree: TextTree): void {
    if (!tree.parts || this.#places.has(tree)) return;
    const block = blockOf(tree);
    this.blocks.push(block);
    this.nodes.push([block.digest]);
    this.blockChars += tree.length - this.#knownChars(tree);
    eachNode(tree, (node) => this.#places.set(node, this.#size++));
  }

  #addInline(tree: TextTree): number {
    const known = this.#places.get(tree);
    if (known !== undefined) return known;
    if (tree.parts) {
      const places = tree.parts.map((part) => this.#addInline(part));
      this.nodes.push([tree.isMessage ? 1 : 0, ...places.map((place) => this.#size - place)]);
    } else this.nodes.push(tree.text);
    this.#places.set(tree, this.#size);
    return this.#size++;
  }
}

export function readTreeTable(nodes: StoredNode[], reader: BlockReader): TextTree[] {
  const trees: TextTree[] = [];
  for (const node of nodes) {
    if (typeof node === 'string') {
      trees.push(reader.pool.piece(node));
      continue;
    }
    const [first, ...distances] = node;
    const parts = distances.map((distance) => trees[trees.length - distance] as TextTree);
    if (typeof first === 'string') eachNode(reader.branch(first), (tree) => trees.push(tree));
    else trees.push(reader.pool.branch(parts, first === 1));
  }
  return trees;
}
