import { TAG_PREFIX } from '@navlog/sdk/conventions';
import { detach } from '../../../model/detach.ts';
import type { RedactionConfig } from '../config.ts';
import { isStructural } from '../no-content.ts';
import { KEY_RULES } from './key-rules.ts';
import { AMOUNT_KEY, REFERENCE_KEY } from './references.ts';

/** How to read the value under a key. See `field-values.ts`. */
export type Reading =
  | 'password'
  | 'code'
  | 'secret'
  | 'random'
  | 'authorization'
  | 'cookie'
  | 'phone'
  | 'card'
  | 'account'
  | 'document'
  | 'name'
  | 'maybe_name'
  | 'address'
  | 'date'
  | 'plate'
  | 'anything'
  | 'reference'
  | 'amount'
  | 'thing'
  | 'label'
  | 'approver'
  | 'content'
  | 'identifier';

/** What a key says about its value. */
export interface Field {
  kind: string;
  reading: Reading;
}

export interface KeyInfo {
  field: Field | undefined;
  /** A key such as `number` or `name`, which means little without the key above it. */
  needsParent: boolean;
  /** A key that only a person has, which tells that a `name` beside it is a person's. */
  isPersonal: boolean;
  /** The key itself cannot hold a sensitive value. */
  isWord: boolean;
  children: Map<string, Field | undefined>;
}

/** A longer text is prose, and not what something is called. */
export const MAX_LABEL_LENGTH = 100;

const field = (kind: string, reading: Reading): Field => ({ kind, reading });

export const FIELDS = {
  password: field('password', 'password'),
  maybePassword: field('password', 'secret'),
  code: field('password', 'code'),
  apiKey: field('api_key', 'secret'),
  randomKey: field('api_key', 'random'),
  privateKey: field('private_key', 'secret'),
  token: field('token', 'secret'),
  authorization: field('token', 'authorization'),
  cookie: field('token', 'cookie'),
  phone: field('phone', 'phone'),
  card: field('card', 'card'),
  account: field('card', 'account'),
  iban: field('iban', 'document'),
  ssn: field('us_ssn', 'document'),
  cnId: field('cn_id', 'document'),
  passport: field('passport', 'document'),
  idNumber: field('id_number', 'document'),
  name: field('name', 'name'),
  maybeName: field('name', 'maybe_name'),
  address: field('address', 'address'),
  birthDate: field('birth_date', 'date'),
  plate: field('plate', 'plate'),
  /** The name of an agent, a tool, a product or a place, however much it looks like a person's. */
  thing: field('', 'thing'),
  /** A short text under no key, which may be what a span or a token is called. */
  label: field('', 'label'),
  /** Who decided a request, whose name or email address stays readable. */
  approver: field('', 'approver'),
  /** Any other attribute. It tells only that its value is not a label. */
  content: field('', 'content'),
  reference: field('', 'reference'),
  amount: field('', 'amount'),
  identifier: field('', 'identifier'),
};

const rule = (words: string, chinese: string, meaning: Field | undefined): [RegExp, Field | undefined] => [
  new RegExp(`(?:(?<![a-z])(?:${words})${chinese && `|${chinese}`})(?:_?\\d{1,2}|_list|_value|_str)?$`),
  meaning,
];

const RULES = KEY_RULES.map(([words, chinese, name]) => rule(words, chinese, name && FIELDS[name]));

const NEEDS_PARENT =
  /^(?:id|name|number|no|num|value|first|last|given|family|full|line_?\d|detail|formatted|text|old|new|year|month|day)$/;
const PERSONAL = /(?<![a-z])(?:e?_?mail(?:_address)?|gender|age)$|邮箱|性别|年龄/;
const PERSONAL_READINGS = new Set<Reading | undefined>(['phone', 'card', 'account', 'document', 'address', 'date']);
const MAX_KEY_LENGTH = 120;
const MAX_CHILDREN = 16;
const MAX_REMEMBERED_KEYS = 20_000;

const snakeCase = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3_$2$4')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}*]+|\*\*+/gu, '_')
    .replace(/^_|_$/g, '');

/** What a key that names nothing sensitive still says of its value. */
function harmlessField(key: string, words: string): Field | undefined {
  if (AMOUNT_KEY.test(words)) return FIELDS.amount;
  if (REFERENCE_KEY.test(words)) return FIELDS.reference;
  if (isStructural(key) || key.startsWith(TAG_PREFIX)) return FIELDS.thing;
  return key.includes('.') ? FIELDS.content : undefined;
}

/** Tells what keys mean, from the built-in rules and those of the config file. */
export class Fields {
  readonly #rules: [RegExp, Field | undefined][];
  readonly #paths: [string[], Field][];
  readonly #hasPatterns: boolean;
  readonly #cache = new Map<string, KeyInfo>();

  constructor({ keys, paths, patterns }: RedactionConfig) {
    this.#hasPatterns = Object.keys(patterns).length > 0;
    const entries = (lists: Record<string, string[]>): [string, Field][] =>
      Object.entries(lists).flatMap(([kind, list]) =>
        list.map((text): [string, Field] => [text, field(kind, 'anything')]),
      );
    const ownRules = entries(keys).map(([key, meaning]) =>
      rule(snakeCase(key).replaceAll('*', '').replaceAll('_', '_?'), '', meaning),
    );
    this.#rules = [...ownRules, ...RULES];
    this.#paths = entries(paths).map(([path, meaning]) => [
      path
        .replace(/^\$|\[[^\]]*\]/g, '')
        .split('.')
        .filter(Boolean),
      meaning,
    ]);
  }

  get hasPaths(): boolean {
    return this.#paths.length > 0;
  }

  info(key: string): KeyInfo {
    const ending = key.length > MAX_KEY_LENGTH ? key.slice(-MAX_KEY_LENGTH) : key;
    let info = this.#cache.get(ending);
    if (!info) {
      info = this.#classify(ending);
      if (this.#cache.size >= MAX_REMEMBERED_KEYS) this.#cache.clear();
      this.#cache.set(detach(ending), info);
    }
    return info;
  }

  /** What a key that needs its parent means there: `number` under `card`. */
  fieldUnder(parent: string, key: string): Field | undefined {
    const { children } = this.info(parent);
    if (children.has(key)) return children.get(key);
    const { field: joined } = this.info(`${parent}.${key}`);
    const meaning = joined === FIELDS.content ? undefined : joined;
    if (children.size < MAX_CHILDREN) children.set(key, meaning);
    return meaning;
  }

  /** The configured path that these keys end with. A path matches at any depth, as a payload recurs inside messages. */
  atPath(keys: string[]): Field | undefined {
    return this.#paths.find(
      ([path]) =>
        path.length <= keys.length &&
        path.every((step, index) => step === '*' || step === keys.at(index - path.length)),
    )?.[1];
  }

  #classify(key: string): KeyInfo {
    // Flattened lists put positions into keys: `customers.0.name`.
    const words = snakeCase(key).replace(/_\d+(?=_)/g, '');
    const matched = this.#rules.find(([pattern]) => pattern.test(words));
    const meaning = this.atPath(key.split('.')) ?? matched?.[1] ?? harmlessField(key, matched ? '' : words);
    return {
      field: meaning,
      needsParent: NEEDS_PARENT.test(words) && meaning?.reading !== 'anything',
      children: new Map(),
      isWord: !this.#hasPatterns && /^[A-Za-z_.-]{0,19}$/.test(key),
      isPersonal: PERSONAL.test(words) || PERSONAL_READINGS.has(meaning?.reading),
    };
  }
}
