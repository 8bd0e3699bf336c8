import type { Attributes } from '../records.ts';
import { openingOf } from './cut-text.ts';
import { attributesOf, foldedOf, isList, unfoldAttributes } from './lazy-attributes.ts';
import { type Branch, messagesIn } from './text-tree.ts';

/** Tool definitions may come before the messages. */
const MAX_OPENING_CHARS = 200_000;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A history without all but its last `count` messages or so. Undefined when that would leave nothing out. */
function shorten(tree: Branch, count: number): string | undefined {
  let opening: string | undefined;
  let start = '';
  for (const text of messagesIn(tree, 'start')) {
    start += text;
    opening = openingOf(start);
    if (opening !== undefined || start.length > MAX_OPENING_CHARS) break;
  }
  if (opening === undefined) return undefined;
  let ending = '';
  let taken = 0;
  let nextTry = count;
  for (const text of messagesIn(tree, 'end')) {
    ending = text + ending;
    if (opening.length + ending.length >= tree.length) break;
    if (++taken < nextTry) continue;
    // It is no JSON if the cut fell between the parts of one message.
    if (isJson(opening + ending)) return opening + ending;
    nextTry += 1 + (taken >> 3);
  }
  return undefined;
}

/** The same attributes with only the end of each long history, or undefined when none is longer than that. */
export function withLatestMessages(attributes: Attributes, count: number): Attributes | undefined {
  const folded = foldedOf(attributes);
  if (!folded) return undefined;
  const shortened = folded.folds.flatMap((fold) => {
    const text = shorten(fold.tree, count);
    return text === undefined ? [] : { fold, text };
  });
  if (shortened.length === 0) return undefined;
  // A flattened list may have lost its end to a limit on attributes, so a whole one is preferred.
  const whole = shortened.filter(({ fold }) => !isList(fold));
  const rest = { ...folded.rest };
  for (const { fold, text } of whole.length > 0 ? whole : shortened) Object.assign(rest, attributesOf(fold, text));
  const folds = folded.folds.filter((fold) => !(isList(fold) || shortened.some((each) => each.fold === fold)));
  return unfoldAttributes({ rest, folds });
}
