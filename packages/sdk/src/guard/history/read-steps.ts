import { textOf } from '../../messages/messages.ts';
import { phrasesOf } from '../../messages/phrases-of.ts';
import { withoutDocuments } from '../../origins/is-pasted.ts';
import { isAction } from '../../origins/plain-text-tools.ts';
import { isBlocked } from '../../record/gate/blocked-error.ts';
import type { Site } from '../../record/gate/gated-turn.ts';
import type { Sighting } from '../../record/gate/sighting.ts';
import { snapshotArguments } from '../snapshot.ts';
import { argumentsText, type LoggedCall } from './call-log.ts';
import { originsAt } from './origins-at.ts';
import { type Results, wholeText } from './results.ts';
import type { Sessions } from './sessions.ts';
import { TaintedValues } from './tainted-values.ts';
import { noteInside, type Thread } from './thread.ts';

const MAX_RECENT_DOCUMENTS = 100;

type Of<Kind> = Extract<Sighting, { kind: Kind }>;

/** Takes in what hooks see as it happens: replies, calls, documents and memories. */
export class StepReader {
  readonly #sessions: Sessions;
  readonly #results: Results;
  readonly #tainted = new TaintedValues();
  readonly #running = new WeakMap<Site, { call: LoggedCall; args: string }>();

  constructor(sessions: Sessions, results: Results) {
    this.#sessions = sessions;
    this.#results = results;
  }

  take(thread: Thread, site: Site, sighting: Exclude<Sighting, Of<'prompt'>>): void {
    if (sighting.kind === 'reply') this.#hear(thread, site, sighting);
    else if (sighting.kind === 'call') this.#startCall(thread, site, sighting);
    else if (sighting.kind === 'result') this.#endCall(thread, site, sighting);
    else if (sighting.kind === 'documents') this.#retrieve(thread, site, sighting);
    else if (sighting.operation === 'write') this.#store(thread, site, sighting);
    else this.#recall(thread, site, sighting);
  }

  /** The arguments of the calls that a site is inside. */
  argumentsAround({ within }: Site): string[] {
    return within ? [this.#running.get(within)?.args ?? '', ...this.argumentsAround(within)] : [];
  }

  /** What is given inside a call does not become that call's own word. */
  #noteGiven({ within }: Site, text: string): void {
    for (let outer = within; outer; outer = outer.within) this.#running.get(outer)?.call.inner.push(text);
  }

  #hear(thread: Thread, site: Site, { response, asked, isStored, follows }: Of<'reply'>): void {
    const { memory, request } = thread;
    const texts = response.output?.flatMap((message) => textOf(message) ?? []) ?? [];
    const calls = (memory.keepsCalls ? asked : []).map((call) =>
      memory.log.add(call.name, call.isIdMade ? undefined : call.id, argumentsText(call.arguments), call),
    );
    for (const text of [...texts, ...calls.map(({ args }) => args)]) {
      memory.addWords(text);
      this.#noteGiven(site, text);
      noteInside(thread, text);
    }
    for (const text of texts) thread.replies.add(text);
    thread.open = [...thread.open, ...calls];
    memory.hasReplies ||= response.output !== undefined;
    memory.action = texts.find(isAction)?.trim();
    memory.documents = [];
    memory.phrases = phrasesOf([...texts, ...calls.map(({ args }) => args)], request);
    if (!isStored) return;
    const stored = asked.map(({ type, id, name, arguments: args }) => ({ type, id, name, arguments: args }));
    const link = { memory, notes: memory.notes.length, request, calls: stored };
    if (response.responseId) this.#sessions.link(response.responseId, link);
    if (follows?.startsWith('conv_')) this.#sessions.link(follows, link);
  }

  #startCall({ memory }: Thread, site: Site, { name, callId, arguments: given }: Of<'call'>): void {
    if (!memory.keepsCalls) return;
    const args = argumentsText(snapshotArguments(given).value);
    const call = memory.log.claim(name, callId, args);
    call.inner = [];
    this.#running.set(site, { call, args });
  }

  #endCall(thread: Thread, site: Site, { value, pieces = [], failed, isRead }: Of<'result'>): void {
    const { call, args } = this.#running.get(site) ?? {};
    if (!call || !args || isBlocked(value)) return;
    // A value may be split between two pieces, or fill one.
    const parts = pieces.map(wholeText);
    const text = [wholeText(value), ...(parts.length > 0 ? [parts.join(''), ...parts] : [])].join('\n');
    this.#results.add(thread.memory, { name: call.name, args, text, inner: call.inner, failed, isRead });
    if (this.#results.sourceOf('result', call.name).untrusted) thread.memory.isNew(text);
    call.inner = [];
    this.#noteGiven(site, text);
  }

  #retrieve(thread: Thread, site: Site, { query, documents }: Of<'documents'>): void {
    const [source, echoes] = [this.#results.sourceOf('document', undefined), [wholeText(query)]];
    // A text stands alone, so that a copy of it in a prompt is a copy of the whole.
    const texts = documents.map(({ content }) => wholeText(content));
    thread.memory.documents = [...thread.memory.documents, ...texts].slice(-MAX_RECENT_DOCUMENTS);
    // An application may record its search after it has begun the turn with what that found.
    if (thread.replies.size + thread.open.length === 0) thread.request &&= withoutDocuments(thread.request, texts);
    const labels = documents.flatMap(({ id, source: from }) => [id, from].filter((label) => label !== undefined));
    for (const text of [...texts, labels.join('\n')]) {
      thread.memory.add({ kind: 'source', source, text, echoes });
      this.#noteGiven(site, text);
      noteInside(thread, text);
    }
  }

  #store({ memory }: Thread, site: Site, { key, value }: Of<'memory'>): void {
    const text = wholeText(value);
    this.#tainted.write(originsAt(site, memory), memory.user, key, text);
    memory.add({ kind: 'stored', text });
  }

  #recall(thread: Thread, site: Site, { key, value }: Of<'memory'>): void {
    const { memory } = thread;
    const text = wholeText(value);
    const source = this.#results.sourceOf('memory', key);
    const tainted = this.#tainted.read(memory.user, key, text).join('\n');
    if (tainted) this.#results.addUnknown(memory, tainted);
    memory.add({ kind: 'source', source, text, echoes: [key, tainted] });
    this.#noteGiven(site, text);
    noteInside(thread, text);
  }
}
