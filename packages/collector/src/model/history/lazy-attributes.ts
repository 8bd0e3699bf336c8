// Attributes whose long values are written out each time that they are read, and never kept. They cannot be changed.
import type { Attributes } from '../records.ts';
import { type Branch, joinTree } from './text-tree.ts';

/** One attribute as text or as JSON. Or, with the index of its first item, a flattened list whose keys begin with `key`. */
export interface Fold {
  key: string;
  form: 'text' | 'json' | number;
  tree: Branch;
}

export interface Folded {
  /** The other attributes, and a null in the place of each folded one. */
  rest: Attributes;
  folds: Fold[];
}

/** Anything shorter is written out at once. */
export const LAZY_CHARS = 2000;

const foldedByAttributes = new WeakMap<Attributes, Folded>();
/** Going through a flattened list asks for it once a key. */
let latest: { fold: Fold; attributes: Attributes } | undefined;

/** The attributes that a fold stands for, if its text were this. */
export function attributesOf({ key, form }: Fold, text: string): Attributes {
  if (typeof form === 'string') return { [key]: form === 'text' ? text : JSON.parse(text) };
  const attributes: Attributes = {};
  for (const [index, item] of (JSON.parse(text) as Attributes[]).entries())
    for (const [name, value] of Object.entries(item)) attributes[`${key}${form + index}.${name}`] = value;
  return attributes;
}

function unfolded(fold: Fold): Attributes {
  if (latest?.fold !== fold) latest = { fold, attributes: attributesOf(fold, joinTree(fold.tree)) };
  return latest.attributes;
}

export const isList = ({ form }: Fold): boolean => typeof form === 'number';
const covers = (fold: Fold, key: string): boolean => (isList(fold) ? key.startsWith(fold.key) : key === fold.key);

class Unfolding implements ProxyHandler<Attributes> {
  readonly #folds: Fold[];

  constructor(folds: Fold[]) {
    this.#folds = folds;
  }

  #holder(rest: Attributes, key: string | symbol): Attributes {
    const fold = typeof key === 'string' && !rest[key] && this.#folds.find((each) => covers(each, key));
    return fold && Object.hasOwn(unfolded(fold), key) ? unfolded(fold) : rest;
  }

  get(rest: Attributes, key: string): unknown {
    return this.#holder(rest, key)[key];
  }

  has(rest: Attributes, key: string): boolean {
    return key in rest || key in this.#holder(rest, key);
  }

  ownKeys(rest: Attributes): string[] {
    return [...new Set([rest, ...this.#folds.filter(isList).map(unfolded)].flatMap(Object.keys))];
  }

  getOwnPropertyDescriptor(rest: Attributes, key: string): PropertyDescriptor | undefined {
    return Object.getOwnPropertyDescriptor(this.#holder(rest, key), key);
  }

  set = (): boolean => false;
  deleteProperty = this.set;
}

/** Takes `rest` over. */
export function unfoldAttributes({ rest, folds }: Folded): Attributes {
  if (folds.every(({ tree }) => tree.length < LAZY_CHARS)) {
    for (const fold of folds) Object.assign(rest, attributesOf(fold, joinTree(fold.tree)));
    return rest;
  }
  const attributes = new Proxy(rest, new Unfolding(folds));
  foldedByAttributes.set(attributes, { rest, folds });
  return attributes;
}

/** Undefined for plain attributes. */
export const foldedOf = (attributes: Attributes): Folded | undefined => foldedByAttributes.get(attributes);

/** For going through the keys that begin with `prefix` without writing out a history that has none of them. */
export function attributesUnder(attributes: Attributes, prefix: string): Attributes {
  const folded = foldedOf(attributes);
  if (!folded) return attributes;
  const isNeeded = folded.folds.some((fold) => fold.key.startsWith(prefix) || covers(fold, prefix));
  return isNeeded ? attributes : folded.rest;
}

/** `{ ...below, ...above }`, with no history written out. */
export function overlay(below: Attributes, above: Attributes): Attributes {
  const [lower, upper] = [below, above].map((rest) => foldedOf(rest) ?? { rest, folds: [] }) as [Folded, Folded];
  const showing = lower.folds.filter(({ key }) => !(key in upper.rest || upper.folds.some((fold) => fold.key === key)));
  return unfoldAttributes({ rest: { ...lower.rest, ...upper.rest }, folds: [...showing, ...upper.folds] });
}
