import type { Attributes } from '../records.ts';
import { attributesOf, type Fold, foldedOf } from './lazy-attributes.ts';
import { joinTree, type TextTree } from './text-tree.ts';

/** How a stretch of JSON changes the depth of brackets, and the lowest that it goes on the way. */
interface Nesting {
  change: number;
  lowest: number;
}

const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]/gs;

const partsOf = (tree: TextTree): TextTree[] | undefined => (tree.parts && !tree.isMessage ? tree.parts : undefined);

const isWhole = ({ change, lowest }: Nesting): boolean => change === 0 && lowest === 0;

const isEnding = (text: string, ending: string): boolean =>
  ending.length > 0 && /\},\s*$/.test(text.slice(-8)) && ending.startsWith(text.slice(0, text.lastIndexOf(',')));

function extend(nesting: Nesting, { change, lowest }: Nesting): void {
  nesting.lowest = Math.min(nesting.lowest, nesting.change + lowest);
  nesting.change += change;
}

function nestingOf(text: string): Nesting {
  const nesting = { change: 0, lowest: 0 };
  STRING_OR_BRACKET.lastIndex = 0;
  while (STRING_OR_BRACKET.test(text)) {
    const last = text[STRING_OR_BRACKET.lastIndex - 1];
    if (last === '[' || last === '{') nesting.change++;
    else if (last !== '"') nesting.lowest = Math.min(nesting.lowest, --nesting.change);
  }
  return nesting;
}

/** Leaves out of each history the messages that an earlier one held, so that reading them all follows their unique bytes. */
export class UnseenMessages {
  readonly #seen = new WeakMap<TextTree, Nesting | null>();

  /** How the last history under each key ended. The next has that message again, with a comma for the closing bracket. */
  readonly #endings = new Map<string, string>();

  of(attributes: Attributes): Attributes {
    const folded = foldedOf(attributes);
    if (!folded) return attributes;
    const unseen = { ...folded.rest };
    for (const fold of folded.folds) {
      if (this.#seen.has(fold.tree)) continue;
      const text = this.#unseenText(fold);
      if (text) Object.assign(unseen, attributesOf(fold, text));
    }
    return unseen;
  }

  #nesting(tree: TextTree): Nesting {
    let nesting = this.#seen.get(tree);
    if (nesting) return nesting;
    const parts = partsOf(tree);
    nesting = parts ? { change: 0, lowest: 0 } : nestingOf(joinTree(tree));
    for (const part of parts ?? []) extend(nesting, this.#nesting(part));
    this.#seen.set(tree, nesting);
    return nesting;
  }

  /** How many of the last trees of a list, taken backwards, were seen and are whole items of one JSON list. */
  #countRepeated(waiting: readonly TextTree[]): number {
    const nesting = { change: 0, lowest: 0 };
    for (let count = 1; count <= waiting.length; count++) {
      const tree = waiting[waiting.length - count] as TextTree;
      if (!this.#seen.has(tree)) break;
      extend(nesting, this.#nesting(tree));
      if (nesting.lowest < 0) break;
      if (nesting.change === 0) return count;
    }
    return 0;
  }

  #unseenText({ key, tree: root }: Fold): string {
    const ending = this.#endings.get(key) ?? '';
    let [text, last] = ['', ''];
    const met: TextTree[] = [];
    for (const waiting: TextTree[] = [root]; waiting.length > 0; ) {
      const repeated = this.#countRepeated(waiting);
      waiting.length -= repeated;
      if (repeated > 0) continue;
      const tree = waiting.pop() as TextTree;
      met.push(tree);
      const parts = partsOf(tree);
      for (const part of parts?.toReversed() ?? []) waiting.push(part);
      if (parts) continue;
      last = joinTree(tree);
      if (!isEnding(last, ending) || !isWhole(this.#nesting(tree))) text += last;
    }
    this.#endings.set(key, last);
    for (const tree of met) if (!this.#seen.has(tree)) this.#seen.set(tree, null);
    return text;
  }
}
