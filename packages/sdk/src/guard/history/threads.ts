import { lastUserText, type ToolCallPart, toMessages } from '../../messages/messages.ts';
import type { GatedTurn, Site } from '../../record/gate/gated-turn.ts';
import { fromJsonText } from '../../support/to-text.ts';
import { GAPS } from './bounds.ts';
import { digestOf, type Link, type Sessions } from './sessions.ts';
import type { StrayTexts } from './stray-texts.ts';
import { addInput, newThread, type Thread } from './thread.ts';

/** Finds the turn and the session that something belongs to. */
export class Threads {
  readonly #sessions: Sessions;
  readonly #strays: StrayTexts;
  readonly #threads = new WeakMap<GatedTurn | Site, Thread>();

  constructor(sessions: Sessions, strays: StrayTexts) {
    this.#strays = strays;
    this.#sessions = sessions;
  }

  at(site: Site): Thread {
    const root = site.turn?.root;
    const thread = this.#threads.get(root ?? site) ?? this.#start(root, site);
    this.#threads.set(root ?? site, thread);
    thread.memory = this.#sessions.current(thread.memory);
    return thread;
  }

  /** Whether what stands as the user's text there was written by a model. */
  isSubAgent(site: Site): boolean {
    const { turn, within } = site;
    return Boolean(within ?? turn?.parent ?? turn?.scope.traceparent) || this.at(site).isDelegated;
  }

  /**
   * Brings in the history that a provider keeps, as far as this process saw it made. It gives the calls that the stored
   * response asked for.
   */
  follow(thread: Thread, id: string): readonly ToolCallPart[] {
    const link = this.#sessions.linked(id);
    if (!link) thread.memory.miss(GAPS.unseen);
    else if (link.memory !== thread.memory) this.#join(thread, link);
    if (thread.unread === undefined) thread.request ??= link?.request;
    return link?.calls ?? [];
  }

  /** A conversation with no session simply goes on. Any other request that follows the same response gets a copy. */
  #join(thread: Thread, { memory: other, notes }: Link): void {
    const { memory } = thread;
    const isSame = memory.key === undefined && memory.user === other.user && !memory.hasReplies;
    if (isSame && other.isReleased && other.notes.length === notes) {
      for (const note of memory.notes) other.add(note);
      this.#sessions.release(memory);
      thread.memory = Object.assign(other, { isReleased: false });
      return;
    }
    const had = new Set(memory.notes);
    for (const note of other.notes.slice(0, notes)) if (!had.has(note)) memory.add(note);
    if (other.gap) memory.miss(other.gap);
  }

  #start(root: GatedTurn | undefined, site: Site): Thread {
    const within = root ? root.within : site.within;
    if (within) return this.at(within);
    const asker = root?.askedBy && this.#threads.get(root.askedBy.root);
    const thread = newThread(asker?.memory ?? this.#sessions.open((root ?? site).scope));
    if (asker) return Object.assign(thread, { request: asker.request, open: asker.open, isDelegated: true });
    if (root?.past?.isDelegated) return Object.assign(thread, { isDelegated: true });
    thread.resultsDue = root?.past?.results ?? 0;
    thread.isBounded = root?.source !== 'request';
    if (root?.input === undefined || root.scope.traceparent) return thread;
    const input = spokenIn(root.input);
    if (thread.memory.openings.length === 0) thread.memory.openings.push(digestOf(input));
    this.#strays.adopt(thread.memory, () => [input]);
    if (root.source === 'turn') addInput(thread, input);
    else thread.unread = input;
    return thread;
  }
}

/** An application may give the whole conversation as a turn's input, results and all. */
function spokenIn(input: string): string {
  const data = fromJsonText(input);
  const messages = Array.isArray(data) ? data : Object(data).messages;
  const isConversation = Array.isArray(messages) && messages.every((each) => typeof each?.role === 'string');
  return (isConversation && lastUserText(toMessages(messages, 'user'))) || input;
}
