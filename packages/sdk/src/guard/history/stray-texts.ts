import { encloses } from '../../origins/is-pasted.ts';
import type { Note, SessionMemory } from './session-memory.ts';

const MAX_TEXTS = 200;
const MAX_CHARS = 2_000_000;
const KEPT_MS = 60_000;

type SourceNote = Extract<Note, { kind: 'source' }>;

/**
 * Untrusted texts that were read lately outside any turn or session, as documents often are just before their prompt.
 * One joins a session only if that is given all of it, and vouches for nothing, so no session learns of another.
 */
export class StrayTexts {
  readonly #clock: () => number;
  #kept: Array<{ note: SourceNote; atMs: number }> = [];

  constructor(clock: () => number) {
    this.#clock = clock;
  }

  keep({ notes }: SessionMemory): void {
    for (const note of notes)
      if (note.kind === 'source' && note.source.from === 'tool' && note.source.untrusted)
        this.#kept.unshift({ note, atMs: this.#clock() });
    let chars = 0;
    this.#kept = this.#kept.slice(0, MAX_TEXTS).filter(({ note }) => {
      chars += [note.text, ...(note.echoes ?? [])].reduce((sum, { length }) => sum + length, 0);
      return chars <= MAX_CHARS;
    });
  }

  /** Gives a session those that were pasted into its new texts, which are yet to be read. */
  adopt(memory: SessionMemory, texts: () => Array<string | undefined>): void {
    if (this.#kept.length === 0) return;
    const [sinceMs, given] = [this.#clock() - KEPT_MS, texts().join('\n')];
    this.#kept = this.#kept.filter(({ atMs }) => atMs > sinceMs);
    for (const { note } of this.#kept) {
      if (!encloses(given, note.text.trim()) || !memory.isNew(note.text)) continue;
      memory.add(note);
      memory.documents.push(note.text);
    }
  }
}
