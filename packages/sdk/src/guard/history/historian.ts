import { textOf } from '../../messages/messages.ts';
import type { History } from '../../policy/facts.ts';
import type { Policy, Settings } from '../../policy/policy.ts';
import type { GatedToolCall } from '../../record/gate/gate.ts';
import type { GatedTurn, Site } from '../../record/gate/gated-turn.ts';
import type { Sighting } from '../../record/gate/sighting.ts';
import type { Ticket } from '../../record/gate/ticket.ts';
import { phrasesOf } from '../../messages/phrases-of.ts';
import { warnOnce } from '../../warn.ts';
import { snapshotArguments } from '../snapshot.ts';
import { argumentsText, type LoggedCall } from './call-log.ts';
import { packHistory, unpackHistory } from './carried-history.ts';
import { readPrompt } from './read-prompt.ts';
import { Results, wholeText } from './results.ts';
import { Sessions } from './sessions.ts';
import { TaintedValues } from './tainted-values.ts';
import { addInput, noteInside, type Thread } from './thread.ts';
import { Threads } from './threads.ts';

type Of<Kind> = Extract<Sighting, { kind: Kind }>;

/** This process's memory of its sessions. It is told what happens, and gives each check its history. */
export class Historian {
  readonly #sessions: Sessions;
  readonly #threads: Threads;
  readonly #results: Results;
  readonly #tainted = new TaintedValues();
  readonly #running = new WeakMap<Site, { call: LoggedCall; args: string }>();

  constructor(policy: Policy, settings: Settings, clock: () => number) {
    this.#sessions = new Sessions(policy.readsHistory, clock);
    this.#threads = new Threads(this.#sessions);
    const wordings = [...settings.rules, ...settings.limits].flatMap(({ message }) => message ?? []);
    this.#results = new Results(policy, wordings.flatMap((each) => (typeof each === 'string' ? each : [each.en, each.zh])));
  }

  /** The history for a check there. */
  before(site: Site, ticket?: Ticket): History {
    const { memory, request, unread } = this.#threads.at(site);
    const now = { request: request ?? unread, calls: [...memory.calls], origins: memory.origins, gap: memory.gap };
    return ticket?.state.history ? unpackHistory(ticket.state.history, now) : now;
  }

  /** For the ticket of a call. */
  carry(call: GatedToolCall): string | undefined {
    return packHistory(this.before(call), snapshotArguments(call.arguments).value);
  }

  startTurn(turn: GatedTurn): void {
    const site = { turn, scope: turn.scope, within: turn.within };
    this.#update(site, ({ memory }) => {
      if (this.#threads.isSubAgent(site)) memory.addWords(turn.input);
    });
  }

  endTurn(turn: GatedTurn): void {
    if (!turn.parent && !turn.within && !turn.askedBy)
      this.#sessions.release(this.#threads.at({ turn, scope: turn.scope }).memory);
  }

  witness(site: Site, sighting: Sighting): void {
    this.#update(site, (thread) => {
      if (sighting.kind === 'prompt') {
        this.#threads.follow(thread, sighting.request);
        return readPrompt(thread, this.#results, sighting.request, this.#threads.isSubAgent(site));
      }
      if (thread.unread !== undefined) addInput(thread, thread.unread);
      if (sighting.kind === 'reply') this.#hear(thread, site, sighting);
      else if (sighting.kind === 'call') this.#startCall(thread, site, sighting);
      else if (sighting.kind === 'result') this.#endCall(thread, site, sighting);
      else if (sighting.kind === 'documents') this.#retrieve(thread, site, sighting);
      else this.#remember(thread, site, sighting);
    });
  }

  close(): void {
    this.#sessions.close();
  }

  /** A fault here never reaches the agent, and never leaves a history that looks whole. */
  #update(site: Site, change: (thread: Thread) => void): void {
    const thread = this.#threads.at(site);
    try {
      change(thread);
    } catch (error) {
      thread.memory.miss('a part of the session could not be read');
      warnOnce('history', `A part of a session could not be read, so rules that need its history deny: ${error}`);
    }
    this.#sessions.keep(thread.memory);
    if (site.turn ? site.turn.root.ended : !site.within) this.#sessions.release(thread.memory);
  }

  /** What is given inside a call does not become that call's own word. */
  #noteGiven(thread: Thread, { within }: Site, text: string): void {
    for (let outer = within; outer; outer = outer.within) this.#running.get(outer)?.call.inner.push(text);
  }

  #hear(thread: Thread, site: Site, { response, asked }: Of<'reply'>): void {
    const { memory, request } = thread;
    const texts = response.output?.flatMap((message) => textOf(message) ?? []) ?? [];
    const calls = asked.map((call) =>
      memory.log.add(call.name, call.isIdMade ? undefined : call.id, argumentsText(call.arguments), call),
    );
    for (const text of [...texts, ...calls.map(({ args }) => args)]) {
      memory.addWords(text);
      this.#noteGiven(thread, site, text);
      noteInside(thread, text);
    }
    for (const text of texts) thread.replies.add(text);
    thread.open = [...thread.open, ...calls];
    memory.hasReplies = true;
    memory.phrases = phrasesOf([...texts, ...calls.map(({ args }) => args)], request);
    if (!thread.isStored) return;
    const link = { memory, notes: memory.notes.length, prompts: memory.prompts, request, calls: asked };
    if (response.responseId) this.#sessions.link(response.responseId, link);
    if (thread.follows?.id.startsWith('conv_')) this.#sessions.link(thread.follows.id, link);
  }

  #startCall({ memory }: Thread, site: Site, { name, callId, arguments: given }: Of<'call'>): void {
    const args = argumentsText(snapshotArguments(given).value);
    const call = memory.log.claim(name, callId, args);
    call.inner = [];
    this.#running.set(site, { call, args });
  }

  #endCall(thread: Thread, site: Site, { value, pieces = [], failed, isRead }: Of<'result'>): void {
    const { call, args } = this.#running.get(site) ?? {};
    // A value may be split between two pieces, or fill one.
    const parts = pieces.map(wholeText);
    const text = [wholeText(value), ...(parts.length > 0 ? [parts.join(''), ...parts] : [])].join('\n');
    if (!call || !args || this.#results.isRefusal(value, text)) return;
    this.#results.add(thread.memory, { name: call.name, args, text, inner: call.inner, failed, isRead });
    if (this.#results.sourceOf('result', call.name).untrusted) thread.memory.isNew(text);
    Object.assign(call, { isHooked: true, inner: [] });
    this.#noteGiven(thread, site, text);
  }

  #retrieve(thread: Thread, site: Site, { query, documents }: Of<'documents'>): void {
    const [source, echoes] = [this.#results.sourceOf('document', undefined), [wholeText(query)]];
    // A text stands alone, so that a copy of it in a prompt is a copy of the whole.
    const labels = documents.flatMap(({ id, source: from }) => [id, from].filter((label) => label !== undefined));
    for (const text of [...documents.map(({ content }) => wholeText(content)), labels.join('\n')]) {
      thread.memory.add({ kind: 'source', source, text, echoes });
      this.#noteGiven(thread, site, text);
      noteInside(thread, text);
    }
  }

  #remember(thread: Thread, site: Site, { operation, key, value }: Of<'memory'>): void {
    const { memory } = thread;
    const text = wholeText(value);
    if (operation === 'write') {
      this.#tainted.write(memory.origins, memory.user, key, text);
      return memory.add({ kind: 'stored', text });
    }
    const source = this.#results.sourceOf('memory', key);
    const tainted = this.#tainted.read(memory.user, key, text).join('\n');
    if (tainted) memory.add({ kind: 'source', source: { ...source, untrusted: true }, text: tainted });
    memory.add({ kind: 'source', source, text, echoes: [key, tainted] });
    this.#noteGiven(thread, site, text);
    noteInside(thread, text);
  }
}
