import { RE2JS } from 're2js';
import type { RedactionConfig } from '../config.ts';
import { findAddresses } from './addresses.ts';
import { findAnnouncedValues } from './announced-values.ts';
import { listsPeople } from './approvers.ts';
import { findCredentials } from './credentials.ts';
import { DecodedText } from './decoded-text.ts';
import { findEmails } from './emails.ts';
import { findInField } from './field-values.ts';
import { FIELDS, type Field, type Fields, MAX_LABEL_LENGTH } from './fields.ts';
import { FILLER, type Finding, HAS_HAN, KEEP } from './finding.ts';
import { findIpAddresses } from './ip-addresses.ts';
import { findLabelledValues } from './labelled-values.ts';
import { findNames } from './names.ts';
import { findNumbers } from './numbers.ts';
import { isPlainToken } from './plain-token.ts';
import { findPlates } from './plates.ts';
import { findChineseNames } from './prose-names/chinese-names.ts';
import { findLatinNames } from './prose-names/latin-names.ts';
import { isKeptNumber } from './references.ts';
import { findInTables } from './tables.ts';

/** How spans are named: an operation, then its agent or tool. */
const OPERATION = /^(?:(?:invoke|create)_(?:agent|workflow)|execute_tool|approval|verdict|handoff) /;

/** The names that have no cue. What agents, tools and ids are called is never taken for a person. */
function guessNames(text: string, field: Field | undefined, hasHan: boolean): Finding[] {
  const guessed: Finding[] = [];
  const isLabel = field === FIELDS.label;
  const isThing = field === FIELDS.thing && text.length <= MAX_LABEL_LENGTH;
  if (isThing || field === FIELDS.identifier || (isLabel && OPERATION.test(text))) return guessed;
  findLatinNames(text, guessed);
  if (hasHan) findChineseNames(text, guessed);
  const [first] = guessed;
  return isLabel && first && first.end - first.start === text.trim().length ? [] : guessed;
}

/** Adds the guesses that touch no surer finding, so that a guess never splits a value or changes its marker. */
function addUnclaimed(guessed: Finding[], found: Finding[]): void {
  if (guessed.length === 0) return;
  const byStart = (a: Finding, b: Finding): number => a.start - b.start;
  const claims = found.toSorted(byStart);
  let next = 0;
  for (const guess of guessed.sort(byStart)) {
    while ((claims[next]?.end ?? Number.POSITIVE_INFINITY) <= guess.start) next++;
    const claim = claims[next];
    // A cue may have found only the start of a name.
    const isWider = claim?.kind === 'name' && claim.start >= guess.start && claim.end <= guess.end;
    if (!claim || claim.start >= guess.end || isWider) found.push(guess);
  }
}

/** Runs every detector over one piece of free text. */
export class Detector {
  readonly #fields: Fields;
  readonly #patterns: [string, RE2JS][];

  constructor(fields: Fields, { patterns }: RedactionConfig) {
    this.#fields = fields;
    this.#patterns = Object.entries(patterns).flatMap(([kind, sources]) =>
      sources.map((source): [string, RE2JS] => [kind, RE2JS.compile(source)]),
    );
  }

  /** Whether a glance shows that there is nothing to find. */
  isPlain(text: string, field: Field | undefined): boolean {
    return !field?.kind && this.#patterns.length === 0 && isPlainToken(text);
  }

  /** Findings may overlap. Of two for the same stretch, the earlier is the surer. `field` is the key of the whole text. */
  find(decoded: DecodedText, field: Field | undefined): Finding[] {
    if (field === FIELDS.approver) return this.#findInApprover(decoded);
    const { text } = decoded;
    const found: Finding[] = [];
    this.#findOwnPatterns(text, found);
    if (isKeptNumber(field?.reading, text)) return found;
    findCredentials(text, found);
    findEmails(text, found);
    const hasDigit = /\d/.test(text);
    if (hasDigit) {
      findNumbers(text, found);
      findIpAddresses(text, found);
    }
    if (field) findInField(field, text, 0, text.length, found, true);
    const isToken = !/[^\w.-]/.test(text);
    if (!isToken || /\d{7}/.test(text)) findAnnouncedValues(decoded, found);
    if (!isToken) {
      const hasHan = HAS_HAN.test(text);
      findLabelledValues(decoded, this.#fields, found);
      findInTables(text, this.#fields, found);
      findAddresses(text, found);
      findNames(text, found);
      if (hasHan && hasDigit) findPlates(text, found);
      addUnclaimed(guessNames(text, field, hasHan), found);
    }
    if (!found.some(({ kind }) => kind === KEEP)) return found;
    const kept = new Map(found.filter(({ kind }) => kind === KEEP).map(({ start, end }) => [start, end]));
    const isOwn = (kind: string): boolean => this.#patterns.some(([own]) => own === kind);
    return found.filter(({ kind, start, end }) => kept.get(start) !== end || isOwn(kind));
  }

  /** Names and addresses stay only where they are all that there is. An address may be made of a phone number. */
  #findInApprover(decoded: DecodedText): Finding[] {
    const { text } = decoded;
    if (!listsPeople(text)) return this.find(decoded, FIELDS.thing);
    const inParts = this.find(new DecodedText(text.replaceAll('@', ' ')), FIELDS.thing);
    const others = inParts.filter(({ kind }) => kind !== 'name');
    this.#findOwnPatterns(text, others);
    // Elsewhere, digits that touch a letter such as `a` would pass for a hash.
    findNumbers(text.replace(/\D/g, ' '), others);
    return others.length > 0 ? this.find(decoded, FIELDS.thing) : [];
  }

  #findOwnPatterns(text: string, found: Finding[]): void {
    for (const [kind, pattern] of this.#patterns) {
      const matcher = pattern.matcher(text);
      // With a group, only the first group is hidden and the rest is its context.
      const group = Math.min(1, matcher.groupCount());
      while (matcher.find()) {
        const [start, end] = [matcher.start(group), matcher.end(group)];
        if (end > start && text.slice(start, end).replaceAll(FILLER, '').trim()) found.push({ kind, start, end });
      }
    }
  }
}
