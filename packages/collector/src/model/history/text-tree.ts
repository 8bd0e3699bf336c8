/**
 * A text as a tree of pieces. Where it is cut depends only on the content nearby, so texts that overlap, as the
 * histories of two calls do, share all their branches but a few at the edges.
 */
export type TextTree = Piece | Branch;

interface TreeNode {
  /** Tells the nodes of one pool apart. */
  id: number;
  length: number;
  hash: number;
}

export interface Piece extends TreeNode {
  text: string;
  parts?: undefined;
}

export interface Branch extends TreeNode {
  parts: TextTree[];
  /** It is one long message, whose pieces may end in the middle of a word. */
  isMessage: boolean;
}

export function joinTree(tree: TextTree): string {
  if (!tree.parts) return tree.text;
  let text = '';
  for (const part of tree.parts) text += joinTree(part);
  return text;
}

/** The messages of a text, from its start or from its end. Branches that are in `seen` are left out, and the rest added. */
export function* messagesIn(tree: TextTree, from: 'start' | 'end', seen?: Set<TextTree>): Generator<string> {
  if (seen?.has(tree)) return;
  seen?.add(tree);
  if (!tree.parts || tree.isMessage) yield joinTree(tree);
  else for (const part of from === 'end' ? tree.parts.toReversed() : tree.parts) yield* messagesIn(part, from, seen);
}
