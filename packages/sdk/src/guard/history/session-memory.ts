import { Origins } from '../../origins/origins.ts';
import type { Source } from '../../origins/source.ts';
import type { EarlierCall } from '../../policy/facts.ts';
import { CallLog } from './call-log.ts';

/** What a policy's rules read. Nothing else is kept. */
export interface Needs {
  calls: boolean;
  origins: boolean;
}

/** One thing that a session has come to know. */
export type Note =
  | { kind: 'source'; source: Source; text: string; echoes?: readonly string[] }
  | { kind: 'words' | 'stored'; text: string }
  | { kind: 'call'; call: EarlierCall; chars: number };

/** How a request shows that it carries the whole of a conversation that was forgotten. */
export interface Outline {
  /** Digests of its first words, as a turn and as a prompt gave them. */
  openings: string[];
  results: number;
}

type Role = 'user' | 'system' | 'other';
const newSeen = (): Record<Role, Set<string>> => ({ user: new Set(), system: new Set(), other: new Set() });

const SESSION_CHARS = 1000;
const KEY_CHARS = 32;

/** What is known of one session, in the order in which it came. */
export class SessionMemory {
  /** Undefined for a turn with no session. */
  readonly key: string | undefined;
  user: string | undefined;
  /** Why some of the session is missing. */
  gap: string | undefined;
  /** Set while all that is missing is what this process forgot. */
  lost: Outline | undefined;
  /** The user's text in the latest turn. */
  request: string | undefined;
  /** It has no session, and its turn is over. */
  isReleased = false;
  /** Whether a model has spoken in this process. */
  hasReplies = false;
  /** Phrases of the latest reply, which an application may pass to another model. */
  phrases: string[] = [];
  /** The latest reply, if it calls a tool in plain text. */
  action: string | undefined;
  /** Those retrieved since then, which may be pasted into the next input. */
  documents: string[] = [];
  openings: string[] = [];
  prompts = 0;
  origins: Origins;
  calls: EarlierCall[] = [];
  log = new CallLog();
  /** Kept so that a conversation which branches from this one can be given its beginning. */
  notes: Note[] = [];
  readonly #needs: Needs;
  #seen = newSeen();
  #chars = SESSION_CHARS;

  constructor(needs: Needs, key?: string, user?: string, origins = new Origins()) {
    this.#needs = needs;
    this.key = key;
    this.user = user;
    this.origins = origins;
  }

  get chars(): number {
    const latest = [this.request ?? '', this.action ?? '', ...this.phrases, ...this.documents];
    return latest.reduce((sum, text) => sum + text.length, this.#chars + this.origins.chars + this.log.chars);
  }

  /** False for a policy that reads only the request. */
  get keepsCalls(): boolean {
    return this.#needs.calls || this.#needs.origins;
  }

  /** True once for each text, since every request repeats those before it. Its note accounts for its size. */
  isNew(text: string, kind: Role = 'other'): boolean {
    const seen = this.#seen[kind];
    if (!this.#needs.origins || seen.size === seen.add(text).size) return false;
    this.#chars += KEY_CHARS;
    return true;
  }

  add(note: Note): void {
    if (note.kind === 'call' ? !this.#needs.calls : !this.#needs.origins) return;
    this.notes.push(note);
    if (note.kind === 'call') {
      this.calls.push(note.call);
      this.#chars += note.chars;
    } else if (note.kind === 'source') this.origins.add(note.source, note.text, note.echoes);
    else if (note.kind === 'words') this.origins.addWords(note.text);
    else this.origins.addStored(note.text);
  }

  addWords(text: string | undefined): void {
    if (text && this.isNew(text)) this.add({ kind: 'words', text });
  }

  /** A gap that no later request can fill. */
  miss(gap: string): void {
    if (this.lost || this.gap === undefined) this.gap = gap;
    this.lost = undefined;
  }

  /** Lets go of everything. A turn that is still running finds the gap. */
  forget(gap: string): void {
    const results = Math.max(this.log.shown, this.lost?.results ?? 0);
    if (this.lost || this.gap === undefined) {
      this.lost = { openings: this.lost?.openings ?? this.openings, results };
      this.gap = gap;
    }
    [this.origins, this.log, this.action, this.request] = [new Origins(), new CallLog(), undefined, undefined];
    [this.calls, this.notes, this.phrases, this.documents] = [[], [], [], []];
    this.#seen = newSeen();
    this.#chars = SESSION_CHARS;
    this.hasReplies = false;
  }
}
