import { createCipheriv, createHmac, createSecretKey, type KeyObject } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import { detach } from '../../model/detach.ts';
import { CREDENTIAL_KINDS, HASH_LENGTH, PERSONAL_KINDS } from '../../model/marker.ts';
import type { RedactionConfig } from './config.ts';
import { normalForm, possibleForms } from './normal-form.ts';

/** One hidden value. */
export interface Hit {
  kind: string;
  /** As a reader would see it, with escapes undone. */
  value: string;
  marker: string;
  /** Whether to hide the same text where it stands with no key or cue. */
  echoes: boolean;
  /** Whether a key, a column or a sure label gave the value away, and not its shape or the prose around it. */
  keyed: boolean;
}

const BASE32 = 'abcdefghijklmnopqrstuvwxyz234567';

const PROBE_BITS = 15;
const RECENT_CHARS = 2 ** 18;

/** Decides which values are hidden, and names them. */
export class Marking {
  readonly #key: KeyObject;
  readonly #kinds: Set<string>;
  readonly #allowed = new Set<string>();
  readonly #allowedWildcards: RE2JS | undefined;
  /** A conversation repeats its few values, and setting up a keyed hash costs more than finding the value did. */
  readonly #recent = new LRUCache<string, string>({ maxSize: RECENT_CHARS, sizeCalculation: (_, key) => key.length });
  #probes: Buffer | undefined;

  constructor(key: Uint8Array, { kinds, keys, paths, patterns, allow }: RedactionConfig) {
    this.#key = createSecretKey(key);
    this.#kinds = new Set([...PERSONAL_KINDS, ...CREDENTIAL_KINDS, ...Object.keys({ ...keys, ...paths, ...patterns })]);
    for (const value of allow) for (const marker of this.markersFor(value)) this.#allowed.add(marker);
    for (const [kind, isOn] of Object.entries(kinds)) if (!isOn) this.#allowed.add(kind);
    const wildcards = allow.filter((value) => value.includes('*'));
    const source = wildcards.map((value) => value.split('*').map(RE2JS.quote).join('.*')).join('|');
    this.#allowedWildcards = source ? RE2JS.compile(source, RE2JS.CASE_INSENSITIVE) : undefined;
  }

  /** The marker for a value, unless its kind is off or it is on the allow list. */
  markerOf(kind: string, value: string): string | undefined {
    if (this.#allowed.has(kind) || this.#allowedWildcards?.matches(value)) return undefined;
    const key = `${kind}:${value}`;
    let marker = this.#recent.get(key);
    if (marker === undefined) {
      marker = this.#marker(kind, normalForm(kind, value));
      this.#recent.set(detach(key), marker);
    }
    return this.#allowed.has(marker) ? undefined : marker;
  }

  /** Kinds that are off now are included, since they may have been on when a value was stored. */
  markersFor(value: string): string[] {
    return [...this.#kinds].flatMap((kind) => this.markersUnder(kind, value));
  }

  markersUnder(kind: string, value: string): string[] {
    return Array.from(new Set(possibleForms(kind, value)), (form) => this.#marker(kind, form));
  }

  /** Tells apart the spellings of one value, which share a marker. */
  spellingTag(text: string): string {
    return `~${this.#hash(`~${text}`)}`;
  }

  /** A few keyed bits for a digest of 16. They come from a table, since a keyed hash of every word would be too slow. */
  probe(digest: number): number {
    this.#probes ??= createCipheriv(
      'aes-256-ctr',
      createHmac('sha256', this.#key).update('probes').digest(),
      Buffer.alloc(16),
    ).update(Buffer.alloc(2 * 2 ** 16));
    return (
      (((this.#probes[2 * digest] as number) << 8) | (this.#probes[2 * digest + 1] as number)) >>> (16 - PROBE_BITS)
    );
  }

  #marker(kind: string, form: string): string {
    return `[${kind}:${this.#hash(`${kind}:${form}`)}]`;
  }

  #hash(text: string): string {
    const digest = createHmac('sha256', this.#key).update(text).digest();
    let hash = '';
    for (let index = 0; index < HASH_LENGTH; index++) hash += BASE32[digest.readUInt8(index) % BASE32.length];
    return hash;
  }
}
