import { hash } from 'node:crypto';
import type { ToolCallPart } from '../../messages/messages.ts';
import { Origins } from '../../origins/origins.ts';
import type { Scope } from '../../record/steps/scope.ts';
import { GAPS, HISTORY_LIMITS } from './bounds.ts';
import { RecentTexts } from './recent-texts.ts';
import { type Needs, type Outline, SessionMemory } from './session-memory.ts';

const SWEEP_MS = 10 * 60_000;
const LINK_CHARS = 200;
/** Indexing waits until the request has left, and is then done while the model thinks. */
const PREPARE_DELAY_MS = 2;

/** A session as it stood at a response that a provider has stored. */
export interface Link {
  memory: SessionMemory;
  notes: number;
  request: string | undefined;
  calls: readonly ToolCallPart[];
}

interface Held {
  chars: number;
  usedAtMs: number;
  links: string[];
}

export const digestOf = (text: string): string => hash('sha1', text, 'base64').slice(0, 12);

/** The sessions that this process remembers. Those that have waited longest go first. */
export class Sessions {
  readonly #needs: Needs;
  readonly #clock: () => number;
  readonly #held = new Map<SessionMemory, Held>();
  readonly #named = new Map<string, SessionMemory>();
  readonly #links = new Map<string, Link>();
  readonly #forgotten = new Map<string, { user: string | undefined; lost: Outline | undefined }>();
  readonly #unprepared = new Set<SessionMemory>();
  readonly #recent = new RecentTexts();
  readonly #sweeper = setInterval(() => {
    this.#sweep();
    this.#recent.age();
  }, SWEEP_MS).unref();
  #chars = 0;

  constructor(needs: Needs, clock: () => number) {
    this.#needs = needs;
    this.#clock = clock;
  }

  /** A session belongs to the first user who is named in it. Another who comes with the same id gets their own. */
  open(scope: Scope): SessionMemory {
    this.#sweep();
    const [session, user] = [scope.session?.toString(), scope.user?.toString()];
    if (!session)
      return new SessionMemory(this.#needs, undefined, user, new Origins((text) => this.#recent.searched(text)));
    const first = digestOf(JSON.stringify([session]));
    const own = digestOf(JSON.stringify([session, user]));
    const owner = (this.#named.get(first) ?? this.#forgotten.get(first))?.user ?? user;
    const key = owner === (user ?? owner) && !this.#named.has(own) ? first : own;
    const memory = this.#named.get(key) ?? this.#revive(key);
    memory.user ??= user;
    this.keep(memory);
    return memory;
  }

  /** A session that was evicted during a turn may have been opened again by another. */
  current(memory: SessionMemory): SessionMemory {
    return (memory.key !== undefined && this.#named.get(memory.key)) || memory;
  }

  /** Takes account of what a session holds now. */
  keep(memory: SessionMemory): void {
    if (memory.chars > HISTORY_LIMITS.sessionChars) this.#evict(memory, GAPS.large);
    const { chars: before = 0, links = [] } = this.#held.get(memory) ?? {};
    const chars = memory.chars + links.length * LINK_CHARS;
    this.#held.delete(memory);
    this.#held.set(memory, { chars, usedAtMs: this.#clock(), links });
    this.#chars += chars - before;
    if (memory.key !== undefined) {
      this.#named.set(memory.key, memory);
      this.#forgotten.delete(memory.key);
    }
    if (this.#chars > HISTORY_LIMITS.totalChars) this.#sweep();
    if (!this.#needs.origins) return;
    if (this.#unprepared.size === 0) setTimeout(() => this.#prepare(), PREPARE_DELAY_MS).unref();
    this.#unprepared.add(memory);
  }

  /** A turn with no session is over, and only a stored response could lead back to it. */
  release(memory: SessionMemory): void {
    memory.isReleased = memory.key === undefined;
    if (memory.isReleased && !this.#held.get(memory)?.links.length) this.#drop(memory);
  }

  link(id: string, link: Link): void {
    this.keep(link.memory);
    this.#held.get(link.memory)?.links.push(id);
    this.#links.set(id, link);
  }

  linked(id: string): Link | undefined {
    return this.#links.get(id);
  }

  close(): void {
    clearInterval(this.#sweeper);
  }

  #revive(key: string): SessionMemory {
    const before = this.#forgotten.get(key);
    const memory = new SessionMemory(this.#needs, key, before?.user);
    return before ? Object.assign(memory, { gap: GAPS.evicted, lost: before.lost }) : memory;
  }

  #prepare(): void {
    for (const memory of this.#unprepared) memory.origins.prepare();
    this.#unprepared.clear();
  }

  #sweep(): void {
    const idleSinceMs = this.#clock() - HISTORY_LIMITS.idleMs;
    for (const [memory, { usedAtMs }] of this.#held) {
      if (usedAtMs > idleSinceMs && this.#chars <= HISTORY_LIMITS.totalChars) return;
      this.#evict(memory, GAPS.evicted);
    }
  }

  #evict(memory: SessionMemory, gap: string): void {
    this.#drop(memory);
    memory.forget(gap);
    if (memory.key === undefined) return;
    this.#named.delete(memory.key);
    this.#forgotten.set(memory.key, { user: memory.user, lost: memory.lost });
    if (this.#forgotten.size > HISTORY_LIMITS.forgotten)
      this.#forgotten.delete(this.#forgotten.keys().next().value ?? '');
  }

  #drop(memory: SessionMemory): void {
    const { chars = 0, links = [] } = this.#held.get(memory) ?? {};
    for (const id of links) if (this.#links.get(id)?.memory === memory) this.#links.delete(id);
    this.#chars -= chars;
    this.#held.delete(memory);
    this.#unprepared.delete(memory);
  }
}
