import { WITHHELD } from '../../../model/marker.ts';
import { FIELDS, type Field, type Fields, type KeyInfo } from '../detect/fields.ts';
import { isSurelyName, mayNamePerson } from '../detect/names.ts';
import { type JsonNode, member } from './json-tree.ts';
import { declaredMediaType, mayBePayload, payloadNote } from './media.ts';
import type { Splicer } from './splicer.ts';

export type RedactString = (text: string, field: Field | undefined) => string;

const LABEL_KEY = /^(?:key|name|field|label|header|attribute|slot)$/i;
const VALUE_KEYS = new Set(['value', 'Value', 'values', 'stringValue', 'intValue']);
/** These spell a reply out again, a token at a time. */
const TOKEN_LIST_KEYS = ['logprobs', 'logprobsResult', 'logprobs_result'];
const COLUMNS_KEY = /^(?:columns|headers?|fields)$/i;
const GOODS_OR_CALL_KEY = /^(?:sku|price|quantity|qty|arguments|args|input|parameters)$/i;
const THING_KEY = new RegExp(`${GOODS_OR_CALL_KEY.source}|^(?:description|role)$`, 'i');

/** Redacts parsed JSON in its own text: only the strings and numbers that change are written anew. */
export class JsonRedaction {
  readonly #output: Splicer;
  readonly #fields: Fields;
  readonly #redact: RedactString;
  readonly #path: string[] = [];

  constructor(output: Splicer, fields: Fields, redact: RedactString) {
    this.#output = output;
    this.#fields = fields;
    this.#redact = redact;
  }

  /** `columns` are the meanings of the cells, if the node is a table or one of its rows. */
  visit(node: JsonNode, field: Field | undefined, columns?: (Field | undefined)[]): void {
    if (node.type === 'object') this.#object(node, field);
    else if (node.type === 'array') this.#array(node, field, columns);
    else if (node.type !== 'literal') this.#write(node, this.#redact(node.value, field));
  }

  #write(node: JsonNode, text: string): void {
    if (text !== node.value) this.#output.replace(node.start, node.end, JSON.stringify(text));
  }

  #columnsOf(header: JsonNode | undefined): (Field | undefined)[] | undefined {
    if (header?.type !== 'array' || !header.children.every(({ type }) => type === 'string')) return undefined;
    return header.children.map(({ value }) => this.#fields.info(value).field);
  }

  #array({ children }: JsonNode, field: Field | undefined, columns?: (Field | undefined)[]): void {
    const [first] = children;
    // Lists of lists are either header pairs, or a table whose first row may name its columns.
    const named = first?.type === 'array' && !columns ? this.#columnsOf(first) : undefined;
    const isPairs = named?.length === 2 && !named[1];
    for (const [index, child] of children.entries()) {
      if (child.type !== 'array') this.visit(child, columns?.[index] ?? field);
      else if (isPairs) this.visit(child, field, [undefined, this.#fields.info(child.children[0]?.value ?? '').field]);
      else this.visit(child, field, columns ?? (index > 0 ? named : undefined));
    }
  }

  #object(object: JsonNode, outer: Field | undefined): void {
    const siblings = new Siblings(object, this.#fields);
    for (const child of object.children) {
      if (!child.key) continue;
      const key = child.key.value;
      const info = this.#fields.info(key);
      if (!info.isWord) this.#write(child.key, this.#redact(key, undefined));
      const mediaType = mayBePayload(key, child.value) && siblings.mediaType;
      if (mediaType) {
        this.#write(child, payloadNote(mediaType, child.value));
        continue;
      }
      if (child.children.length > 0 && TOKEN_LIST_KEYS.includes(key)) {
        this.#write(child, WITHHELD);
        continue;
      }
      const parent = this.#path.at(-1);
      this.#path.push(key);
      const field = this.#fieldOf(child, key, info, parent, outer, siblings);
      const isTable = child.children[0]?.type === 'array';
      this.visit(child, field, isTable ? this.#columnsOf(siblings.header) : undefined);
      this.#path.pop();
    }
  }

  #fieldOf(
    child: JsonNode,
    key: string,
    { field, needsParent }: KeyInfo,
    parent: string | undefined,
    outer: Field | undefined,
    siblings: Siblings,
  ): Field | undefined {
    if (outer?.reading === 'anything') return outer;
    const configured = this.#fields.hasPaths && this.#fields.atPath(this.#path);
    if (configured) return configured;
    if (field && field !== FIELDS.content && !needsParent) return field;
    if (parent === 'limits' && child.type === 'number' && siblings.keepWithinMax(key, child)) return FIELDS.reference;
    if (outer === FIELDS.cookie && !LABEL_KEY.test(key) && !/^(?:domain|path|expires)$/i.test(key)) return outer;
    const labelled = VALUE_KEYS.has(key) && (siblings.labelled ?? outer);
    if (labelled) return labelled;
    if (!needsParent) return undefined;
    const joined = parent === undefined ? undefined : this.#fields.fieldUnder(parent, key);
    // An `agent` with an email or a phone is a person.
    if (joined && !(joined === FIELDS.thing && siblings.describePerson)) return joined;
    // A bare `name` is mostly a tool's or a product's.
    if (field !== FIELDS.maybeName || /^[a-z_]+$/.test(child.value)) return undefined;
    if (siblings.describeThing) return siblings.surelyDescribeThing ? FIELDS.thing : undefined;
    if (siblings.describePerson && mayNamePerson(child.value)) return FIELDS.name;
    return outer === FIELDS.maybeName || siblings.describePerson || isSurelyName(child.value) ? field : undefined;
  }
}

/** What the members of one object say about each other. Each answer is worked out once, when first asked for. */
class Siblings {
  readonly #object: JsonNode;
  readonly #fields: Fields;
  #answers: Map<string, unknown> | undefined;

  constructor(object: JsonNode, fields: Fields) {
    this.#object = object;
    this.#fields = fields;
  }

  #once<T>(question: string, answer: () => T): T {
    this.#answers ??= new Map();
    if (!this.#answers.has(question)) this.#answers.set(question, answer());
    return this.#answers.get(question) as T;
  }

  get mediaType(): string | undefined {
    return this.#once('media', () => declaredMediaType(this.#object));
  }

  get header(): JsonNode | undefined {
    return this.#once('header', () => member(this.#object, COLUMNS_KEY));
  }

  /** The meaning of `value` in `{ "name": "password", "value": "…" }`. */
  get labelled(): Field | undefined {
    return this.#once('label', () => this.#fields.info(member(this.#object, LABEL_KEY)?.value ?? '').field);
  }

  /** A limit's size, and a total within it. A larger total may be one number that a model put in the wrong place. */
  keepWithinMax(key: string, { value }: JsonNode): boolean {
    return (key === 'max' || key === 'used') && Number(value) <= Number(member(this.#object, /^max$/)?.value);
  }

  get describeThing(): boolean {
    return this.#once('thing', () => !this.describePerson && member(this.#object, THING_KEY) !== undefined);
  }

  get surelyDescribeThing(): boolean {
    return (
      member(this.#object, GOODS_OR_CALL_KEY) !== undefined || member(this.#object, /^role$/)?.value === 'assistant'
    );
  }

  get describePerson(): boolean {
    return this.#once('person', () =>
      this.#object.children.some(
        ({ key, value }) =>
          key && (this.#fields.info(key.value).isPersonal || (key.value === 'role' && value === 'user')),
      ),
    );
  }
}
