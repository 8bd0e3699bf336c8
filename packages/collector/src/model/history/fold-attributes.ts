// What a model was sent is taken out of its attributes and held as trees. A wrong guess at it costs space and nothing else.
import type { Attributes, AttributeValue } from '../records.ts';
import { type Fold, type Folded, foldedOf, unfoldAttributes } from './lazy-attributes.ts';
import type { TextPool } from './text-pool.ts';

const MIN_CHARS = 300;
const STANDING_KEY = /system_instructions$|tool\.definitions$|prompt\.tools$|^llm\.tools\.|functions\.$/;
const INPUT_KEY = /input\.messages$|prompt(\.messages|\.)?$|input_messages\.$/;
/** Frameworks pass requests and their state under keys that also hold the payloads of tools. */
const GENERAL_KEY = /(input|output)(\.value)?$/;
const HOLDS_MESSAGES = /^\s*\[+\s*\{\s*"role"|"(?:messages|contents|instructions)":/;
const FLATTENED_KEY = /^((?:llm\.(?:input_messages|tools|request\.functions)|gen_ai\.prompt)\.)(0|[1-9]\d{0,8})\./;

/** A list that was flattened into attributes such as `gen_ai.prompt.2.role`. */
interface FlatList {
  firstIndex: number;
  /** The members of each item, as JSON. */
  items: string[][];
  keys: string[];
}

function addToList(lists: Map<string, FlatList>, match: RegExpExecArray, value: AttributeValue): void {
  const { 0: start, 1: prefix = '', 2: index, input: key } = match;
  const list = lists.get(prefix) ?? { firstIndex: Number(index), items: [], keys: [] };
  lists.set(prefix, list);
  const place = Number(index) - list.firstIndex;
  // An item after a gap stays where it is.
  if (place < 0 || place > list.items.length) return;
  list.items[place] ??= [];
  list.items[place].push(`${JSON.stringify(key.slice(start.length))}:${JSON.stringify(value)}`);
  list.keys.push(key);
}

function foldOf(key: string, form: Fold['form'], text: string, pool: TextPool): Fold | undefined {
  if (text.length < MIN_CHARS) return undefined;
  if (STANDING_KEY.test(key)) return { key, form, tree: pool.standing(text) };
  const isHistory = INPUT_KEY.test(key) || (GENERAL_KEY.test(key) && HOLDS_MESSAGES.test(text));
  return isHistory ? { key, form, tree: pool.history(text) } : undefined;
}

export function foldAttributes(attributes: Attributes, pool: TextPool): Folded {
  const known = foldedOf(attributes);
  if (known) return known;
  const folds: Fold[] = [];
  let lists: Map<string, FlatList> | undefined;
  for (const key in attributes) {
    const value = attributes[key] ?? null;
    const flattened = FLATTENED_KEY.exec(key);
    let fold: Fold | undefined;
    if (flattened) {
      lists ??= new Map();
      addToList(lists, flattened, value);
    } else if (typeof value === 'string') fold = foldOf(key, 'text', value, pool);
    else if (typeof value === 'object' && (INPUT_KEY.test(key) || STANDING_KEY.test(key)))
      fold = foldOf(key, 'json', JSON.stringify(value), pool);
    if (fold) folds.push(fold);
  }
  if (folds.length === 0 && !lists) return { rest: attributes, folds };

  const rest = { ...attributes };
  for (const { key } of folds) rest[key] = null;
  for (const [prefix, { firstIndex, items, keys }] of lists ?? []) {
    const fold = foldOf(prefix, firstIndex, `[${items.map((members) => `{${members.join(',')}}`).join(',')}]`, pool);
    if (!fold) continue;
    folds.push(fold);
    for (const key of keys) delete rest[key];
  }
  return { rest, folds };
}

/** The same attributes, holding no text that others from this pool hold. */
export const shareAttributes = (attributes: Attributes, pool: TextPool): Attributes =>
  unfoldAttributes(foldAttributes(attributes, pool));
