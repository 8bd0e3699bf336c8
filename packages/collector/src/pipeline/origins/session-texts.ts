import { type Distrust, locateValues, type Origin, Origins, type Source } from '@navlog/sdk/origins';
import { WITHHELD } from '../../model/marker.ts';
import type { ValueOrigin } from '../../model/origins.ts';
import { previewOf } from '../../model/preview.ts';
import { HiddenValues } from './hidden-values.ts';
import { valuesIn } from './read-arguments.ts';

/** Later values of a call are `unknown`. */
export const MAX_VALUES = 2000;
/** Past this, the oldest texts of a session are let go. */
export const MAX_SESSION_CHARS = 64 * 2 ** 20;
const SHOWN_CHARS = 200;
const CUT = /\[cut: \d+ bytes\]/;

export interface Place {
  traceId: string;
  stepId: string;
}

export const GAPS = {
  withheld: 'some text of the session was withheld or cut',
  unexported: 'some text of the session was not exported',
  expired: 'some turns of the session have expired',
  setAside: 'a turn of the session is set aside',
  tooLong: 'the session is too long to be searched whole',
} as const;

const isPartial = (text: string): boolean => text.includes(WITHHELD) || CUT.test(text);

/** The texts of a session so far, and whether any are missing. */
export class SessionTexts {
  readonly hidden = new HiddenValues();
  gap: string | undefined;
  readonly #origins = new Origins<Place>().inBulk();
  /** Prompts repeat what came before them, and only the first telling counts. */
  readonly #told = { user: new Set<string>(), system: new Set<string>(), tool: new Set<string>() };
  readonly #texts = new WeakMap<Source<Place>, string>();
  readonly #words = new Set<string>();

  get chars(): number {
    return this.#origins.chars;
  }

  lacks(why: keyof typeof GAPS): void {
    this.gap ??= GAPS[why];
  }

  has(from: 'user' | 'system' | 'tool', text: string): boolean {
    return this.#told[from].has(text);
  }

  add(source: Source<Place>, text: string, echoes?: readonly string[]): void {
    if (isPartial(text)) this.lacks('withheld');
    if (text === WITHHELD) return;
    this.#told[source.from].add(text);
    this.hidden.note(text, source.from === 'user');
    this.#texts.set(source, text);
    this.#origins.add(source, text, echoes);
    this.#fit();
  }

  addWords(text: string): void {
    if (this.#words.has(text)) return;
    this.#words.add(text);
    this.#origins.addWords(text);
    this.#fit();
  }

  addStored(text: string): void {
    this.#origins.addStored(text);
    this.#fit();
  }

  originOf(value: unknown, distrusts?: Distrust<Place>): Origin<Place> & { foundAs?: string } {
    const origin = this.#origins.trace(value, distrusts);
    const aliases = origin.from === 'common' || origin.from === 'user' ? [] : this.hidden.aliasesOf(String(value));
    if (aliases.length === 0) return origin;
    const found = this.#origins.trace(value, distrusts, aliases);
    const text = (found.source && this.#texts.get(found.source)) ?? '';
    const isHeld = (each: unknown): boolean => locateValues(text, [each]).length > 0;
    const foundAs = isHeld(value) ? undefined : aliases.find(isHeld);
    return foundAs ? { ...found, foundAs } : found;
  }

  /** The origin of each value in a call's arguments. */
  trace(args: unknown, distrusts?: Distrust<Place>, isWanted?: (index: number) => boolean): ValueOrigin[] {
    return [...valuesIn(args)].flatMap(({ path, value }, index): ValueOrigin | [] => {
      if (isWanted?.(index) === false) return [];
      const text = String(value);
      const shown = { path, value: previewOf(text, SHOWN_CHARS) };
      const nowhere = { traceId: null, stepId: null };
      if (index >= MAX_VALUES || isPartial(text)) return { ...shown, from: 'unknown', ...nowhere };
      const { from, source, untrusted, foundAs } = this.originOf(value, distrusts);
      if (untrusted && this.hidden.mayBeUsers(path, text)) return { ...shown, from: 'unknown', ...nowhere };
      const mayBeMissed = from === 'none' && (this.gap !== undefined || this.hidden.mayHide(path, text));
      if (!source) return { ...shown, from: mayBeMissed ? 'unknown' : from, ...nowhere };
      const giver = source.from === 'tool' && { via: source.via, ...(source.name && { name: source.name }) };
      return {
        ...shown,
        from,
        ...source.place,
        ...giver,
        ...(untrusted && { untrusted }),
        ...(foundAs && { foundAs }),
      };
    });
  }

  #fit(): void {
    if (this.#origins.chars <= MAX_SESSION_CHARS) return;
    this.#origins.shrinkTo(MAX_SESSION_CHARS * 0.75);
    for (const texts of [this.#words, ...Object.values(this.#told)]) texts.clear();
    this.hidden.forgetTexts();
    this.lacks('tooLong');
  }
}
