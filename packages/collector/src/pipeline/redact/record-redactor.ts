import { DECISION } from '@navlog/sdk/conventions';
import type { Attributes, AttributeValue, LogRecord, Origin, Span } from '../../model/records.ts';
import { amountToStore } from '../dialects/conventions/stake.ts';
import { APPROVER_ATTRIBUTES } from './detect/approvers.ts';
import { FIELDS, type Field, type Fields } from './detect/fields.ts';
import type { Hit } from './marking.ts';
import { attributeWithoutContent, bodyWithoutContent, isStructural, statusWithoutContent } from './no-content.ts';
import { cutToLimit, isOversized } from './text/cut.ts';
import { echoesOf, hideEchoes } from './text/echoes.ts';
import { joinChunkEvents } from './text/stream-pieces.ts';

/** Never throws: a value that cannot be redacted comes back withheld. */
export type RedactText = (text: string, field: Field | undefined, hits: Hit[]) => string;

interface Key {
  name: string;
  hits: Hit[];
  field: Field | undefined;
  isStructural: boolean;
}

const MAX_REMEMBERED_KEYS = 10_000;
const MAX_REMEMBERED_KEY_LENGTH = 200;

const isSurelySmall = (value: AttributeValue): boolean =>
  typeof value === 'string' ? !isOversized(value) : typeof value !== 'object';

function cutStrings(value: AttributeValue): AttributeValue {
  if (typeof value === 'string') return cutToLimit(value);
  if (value === null || typeof value !== 'object') return value;
  const json = JSON.stringify(value);
  return isOversized(json) ? parseOrKeep(cutToLimit(json)) : value;
}

function parseOrKeep(json: string): AttributeValue {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

/** Takes every text in a span or log through the redactor, in place. */
export class RecordRedactor {
  readonly #redact: RedactText;
  readonly #fields: Fields;
  readonly #keepsContent: boolean;
  readonly #keys = new Map<string, Key>();
  readonly #redactedOrigins = new WeakSet<Origin>();

  constructor(redact: RedactText, fields: Fields, keepsContent: boolean) {
    this.#redact = redact;
    this.#fields = fields;
    this.#keepsContent = keepsContent;
  }

  span(span: Span, hits: Hit[]): void {
    if (span.events.length > 1) joinChunkEvents(span);
    span.name = this.#name(span.name, hits);
    if (span.statusMessage)
      span.statusMessage = this.#name(
        this.#keepsContent ? span.statusMessage : statusWithoutContent(span.statusMessage),
        hits,
      );
    for (const event of span.events) event.name = this.#name(event.name, hits);
    const holders = span.events.length + span.links.length === 0 ? [span] : [span, ...span.events, ...span.links];
    for (const holder of holders) holder.attributes = this.#attributes(holder.attributes, hits);
    const echoes = echoesOf(hits);
    if (echoes.length > 0) {
      span.name = hideEchoes(span.name, echoes, hits);
      span.statusMessage = hideEchoes(span.statusMessage, echoes, hits);
    }
    for (const { attributes } of holders) this.#finish(attributes, echoes, hits);
    this.#origin(span.origin, hits);
  }

  log(record: LogRecord, hits: Hit[]): void {
    record.eventName = this.#name(record.eventName, hits);
    record.attributes = this.#attributes(record.attributes, hits);
    const body = this.#value(this.#keepsContent ? record.body : bodyWithoutContent(record.body), undefined, hits);
    const echoes = echoesOf(hits);
    record.body = cutStrings(this.#withoutEchoes(body, echoes, hits));
    this.#finish(record.attributes, echoes, hits);
    this.#origin(record.origin, hits);
  }

  fieldOf(attributeName: string): Field | undefined {
    return this.#key(attributeName).field;
  }

  isStructural(attributeName: string): boolean {
    return this.#key(attributeName).isStructural;
  }

  #origin(origin: Origin, outerHits: Hit[]): void {
    if (this.#redactedOrigins.has(origin)) return;
    const hits: Hit[] = [];
    origin.scopeName = this.#name(origin.scopeName, hits);
    origin.scopeVersion = cutToLimit(this.#redact(origin.scopeVersion, FIELDS.reference, hits));
    origin.resource = this.#attributes(origin.resource, hits);
    origin.scopeAttributes = this.#attributes(origin.scopeAttributes, hits);
    for (const attributes of [origin.resource, origin.scopeAttributes]) this.#finish(attributes, echoesOf(hits), hits);
    const names = (list: string[] | undefined): string[] | undefined => list?.map((name) => this.#name(name, hits));
    origin.limit &&= origin.limit.map((area) => ({
      agents: names(area.agents),
      environments: names(area.environments),
    }));
    for (const hit of hits) outerHits.push(hit);
    this.#redactedOrigins.add(origin);
  }

  #name(text: string, hits: Hit[]): string {
    return cutToLimit(this.#redact(text, undefined, hits));
  }

  #key(name: string): Key {
    let key = this.#keys.get(name);
    if (key) return key;
    const hits: Hit[] = [];
    const { field, needsParent } = this.#fields.info(name);
    // A key or path in the config may still hide who approved.
    const meaning = APPROVER_ATTRIBUTES.has(name) && !field?.kind ? FIELDS.approver : field;
    key = {
      name: this.#name(name, hits),
      hits,
      field: needsParent ? undefined : meaning,
      isStructural: field === FIELDS.identifier || (name.length <= MAX_REMEMBERED_KEY_LENGTH && isStructural(name)),
    };
    if (this.#keys.size >= MAX_REMEMBERED_KEYS) this.#keys.clear();
    if (name.length <= MAX_REMEMBERED_KEY_LENGTH) this.#keys.set(name, key);
    return key;
  }

  #attributes(attributes: Attributes, hits: Hit[]): Attributes {
    let hasSensitiveKey = false;
    for (const name of Object.keys(attributes)) {
      const key = this.#key(name);
      const original = attributes[name] ?? null;
      const kept = this.#keepsContent || key.isStructural ? original : attributeWithoutContent(attributes, name);
      const field =
        name === DECISION.memoryValue ? this.#fields.info(String(attributes[DECISION.memoryKey])).field : key.field;
      const value = this.#value(name === DECISION.valueAmount ? amountToStore(attributes) : kept, field, hits);
      if (value !== original) attributes[name] = value;
      if (key.name !== name) hasSensitiveKey = true;
    }
    return hasSensitiveKey ? this.#withRedactedKeys(attributes, hits) : attributes;
  }

  #withRedactedKeys(attributes: Attributes, hits: Hit[]): Attributes {
    const renamed = new Map<string, AttributeValue>();
    for (const [name, value] of Object.entries(attributes)) {
      const key = this.#key(name);
      for (const hit of key.hits) hits.push(hit);
      // Two spellings of one value share a marker, and neither attribute may be lost.
      renamed.set(renamed.has(key.name) ? `${key.name}#${renamed.size}` : key.name, value);
    }
    return Object.fromEntries(renamed);
  }

  #value(value: AttributeValue, field: Field | undefined, hits: Hit[]): AttributeValue {
    if (typeof value === 'string') return this.#redact(value, field, hits);
    if (value === null || typeof value === 'boolean') return value;
    // Lists and maps are read as the JSON that they would be, so that one set of rules serves both.
    const text = typeof value === 'number' ? String(value) : JSON.stringify(value);
    const redacted = this.#redact(text, field, hits);
    return redacted === text ? value : parseOrKeep(redacted);
  }

  #withoutEchoes(value: AttributeValue, echoes: Hit[], hits: Hit[]): AttributeValue {
    if (echoes.length === 0) return value;
    if (typeof value === 'string') return hideEchoes(value, echoes, hits);
    if (value === null || typeof value !== 'object') return value;
    const json = JSON.stringify(value);
    const hidden = hideEchoes(json, echoes, hits);
    return hidden === json ? value : parseOrKeep(hidden);
  }

  /** Cutting comes last, so that it never leaves the first half of a sensitive value. */
  #finish(attributes: Attributes, echoes: Hit[], hits: Hit[]): void {
    if (echoes.length === 0 && Object.values(attributes).every(isSurelySmall)) return;
    for (const name of Object.keys(attributes)) {
      const original = attributes[name] ?? null;
      const value = cutStrings(
        echoes.length === 0 || this.#key(name).isStructural ? original : this.#withoutEchoes(original, echoes, hits),
      );
      if (value !== original) attributes[name] = value;
    }
  }
}
