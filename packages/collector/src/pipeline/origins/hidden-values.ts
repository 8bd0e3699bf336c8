import { MARKER_PATTERN, type Markers } from '../../model/marker.ts';
import { wordsOf } from './name-words.ts';

const WHOLE_MARKER = new RegExp(`^${MARKER_PATTERN.source}$`);
/** Whether one of these is hidden depends on the words beside it, so a session may hold it both ways. */
const NUMBER_KINDS = new Set(['phone', 'card', 'iban', 'us_ssn', 'cn_id', 'passport', 'id_number']);
const LONG_NUMBER = /(?<![\w.:])(?:\+|\(|[A-Za-z]{1,2})?\d(?:[ ().-]{0,2}\d){6,29}X?(?!\w)/g;
const DATE = /^\d{4}-\d\d-\d\d/;
const MAX_HIDDEN_CHARS = 300;
/** Under any key, these may be a part of the user's name or address. */
const PROPER_NOUN = /^(?:\p{Lu}\p{Ll}{1,20}(?: \p{Lu}\p{Ll}{1,20})?|\p{sc=Han}{1,8}[省市区县镇路街])$/u;
const AREA = /(?:\b(?:city|state|province|district|(?:zip|post|postal) ?code|zip)|[省市区县]|邮编)$/;
/** Keys whose value may be only a part of what one marker hides. */
const PARTS = new Map([
  ['name', /name$|(?:^|\.)(?:姓|名|姓名|姓氏|名字)$/i],
  ['address', /(?:city|state|province|district|zip|post(?:al)?[_ -]?code|street|address\w*|[省市区县]|邮编|地址)$/i],
]);

/** The markers in a session's texts, for finding a value that is hidden in one place and plain in another. */
export class HiddenValues {
  markers: Markers | undefined;
  /** Texts are looked through only once a search needs it. */
  #unread: string[] = [];
  #withUnreadNumbers: string[] = [];
  readonly #byKind = new Map<string, Set<string>>();
  readonly #numbers = new Set<string>();
  /** By kind: how many of the numbers have been hashed, and which gave each marker. */
  readonly #hashed = new Map<string, { count: number; numbers: Map<string, string[]> }>();

  /** Which of the kinds with parts the user's words hold. */
  readonly #usersKinds = new Set<string>();

  note(text: string, isUsers: boolean): void {
    if (isUsers) for (const kind of PARTS.keys()) if (text.includes(`[${kind}:`)) this.#usersKinds.add(kind);
    this.#unread.push(text);
    this.#withUnreadNumbers.push(text);
  }

  forgetTexts(): void {
    this.#read();
    this.#withUnreadNumbers = [];
  }

  /** The other ways in which the texts so far may hold a value. */
  aliasesOf(value: string): string[] {
    if (!this.markers || value.length > MAX_HIDDEN_CHARS) return [];
    const { markers } = this;
    const kind = WHOLE_MARKER.exec(value)?.[1];
    if (kind) return NUMBER_KINDS.has(kind) ? this.#plainNumbers(kind, value, markers) : markers.wholesOf(value);
    return [...this.#read()].flatMap(([each, held]) =>
      NUMBER_KINDS.has(each) && !/\d/.test(value) ? [] : markers.of(each, value).filter((marker) => held.has(marker)),
    );
  }

  /** Whether a value that was not found could be inside a marker, as a first name is in a full one. */
  mayHide(path: string, value: string): boolean {
    const kind = WHOLE_MARKER.exec(value)?.[1];
    if (this.#usersKinds.size > 0 && PROPER_NOUN.test(value)) return true;
    return [...PARTS].some(([each, key]) => (kind ? kind === each : key.test(path)) && this.#holdsOther(each, value));
  }

  /** Whether the user may have given a value inside a marker, as a city is in an address, though a page has it too. */
  mayBeUsers(path: string, value: string): boolean {
    return this.#usersKinds.has('address') && AREA.test(wordsOf(path).join(' ')) && !WHOLE_MARKER.test(value);
  }

  #holdsOther(kind: string, marker: string): boolean {
    const held = this.#read().get(kind);
    return held !== undefined && held.size > (held.has(marker) ? 1 : 0);
  }

  #read(): Map<string, Set<string>> {
    for (const text of this.#unread)
      for (const [marker, kind = ''] of text.matchAll(MARKER_PATTERN))
        this.#byKind.set(kind, (this.#byKind.get(kind) ?? new Set()).add(marker));
    this.#unread = [];
    return this.#byKind;
  }

  #plainNumbers(kind: string, marker: string, markers: Markers): string[] {
    for (const text of this.#withUnreadNumbers)
      for (const [number] of text.replace(/\\[nrt]/g, '\n').matchAll(LONG_NUMBER))
        if (!DATE.test(number)) this.#numbers.add(number);
    this.#withUnreadNumbers = [];
    const hashed = this.#hashed.get(kind) ?? { count: 0, numbers: new Map<string, string[]>() };
    this.#hashed.set(kind, hashed);
    if (hashed.count < this.#numbers.size)
      for (const number of [...this.#numbers].slice(hashed.count))
        for (const each of markers.of(kind, number))
          hashed.numbers.set(each, [...(hashed.numbers.get(each) ?? []), number]);
    hashed.count = this.#numbers.size;
    return hashed.numbers.get(marker) ?? [];
  }
}
