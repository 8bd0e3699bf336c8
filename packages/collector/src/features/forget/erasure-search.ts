import type { Host } from '../../host/host.ts';
import type { TraceRecord } from '../../model/records.ts';
import { storedId } from '../../model/stored-id.ts';
import { storedIds, underEachKey } from '../../pipeline/redact/stored-filter.ts';
import { idsOf, readablePages } from '../../store/read-traces.ts';
import type { TraceEntry } from '../../store/trace-store.ts';
import type { Subject } from './request-erasure.ts';
import { SeenTraces } from './seen-traces.ts';
import { someText, valueMatcher } from './value-matcher.ts';

export interface Found {
  sessionIds: string[];
  /** Traces that are no turn, and so belong to no session. */
  strayIds: string[];
}

/** It ends the search by throwing. */
export type OnSearched = (done: number, total: number) => void | Promise<void>;

const ID_KEYS = { user: /user[._]?id$/i, session: /(session|conversation|thread)[._]?id$/i };

/** It reads no other attribute's value, since a history is written out when it is read. */
function namesId({ spans, logs }: TraceRecord, keyPattern: RegExp, ids: string[]): boolean {
  return [...spans, ...logs].some(({ attributes, origin }) =>
    [origin.resource, attributes].some((each) =>
      Object.keys(each).some((key) => keyPattern.test(key) && ids.includes(String(each[key]))),
    ),
  );
}

/**
 * Finds all that belongs to a user, a session or a value. A session goes whole, since each of its later turns repeats the
 * earlier ones as history. A value is looked for in the record itself, because the search index does not cover every field.
 */
export class ErasureSearch {
  /** Every session that was found or asked for. One may have an approval request and yet no stored trace. */
  readonly sessionIds: Set<string>;
  /** The stored ids of the user who was asked for, one for each key. */
  readonly userIds: string[];
  readonly holdsValue: ((text: string) => boolean) | null;
  readonly #host: Host;
  readonly #isHit: (entry: TraceEntry) => boolean;
  readonly #holds: (record: TraceRecord) => boolean;
  readonly #passedOver = new SeenTraces();

  constructor(host: Host, { kind, text }: Subject, sessionIds: string[] = []) {
    const { redactor } = host;
    const spellings = [text, ...underEachKey(redactor, (each) => each.identifier(text))];
    const ids = spellings.map(storedId);
    this.#host = host;
    this.sessionIds = new Set([...sessionIds, ...(kind === 'session' ? ids : [])]);
    this.userIds = kind === 'user' ? storedIds(text, redactor) : [];
    if (kind === 'value') {
      const holdsValue = valueMatcher(text, redactor);
      this.holdsValue = holdsValue;
      // Ids and tags outlive retention.
      this.#isHit = (turn) =>
        [turn.sessionId ?? '', turn.user ?? '', ...((turn.expired && turn.summary?.tags) || [])].some(holdsValue);
      this.#holds = (record) => someText(record, holdsValue);
    } else {
      this.holdsValue = null;
      this.#isHit = ({ user }) => kind === 'user' && ids.includes(user ?? '');
      this.#holds = (record) => namesId(record, ID_KEYS[kind], spellings);
    }
  }

  /** What the store holds now. A later call reads only the traces that are new or have grown. */
  async run(onSearched?: OnSearched): Promise<Found> {
    const { traces } = this.#host;
    // A trace that waits to be projected may not show its session or user yet.
    await traces.catchUpAll();
    const scan = { kind: 'all', withExpired: true, order: 'arrival' } as const;
    const total = await traces.scanLength({}, scan);
    const [sessionIds, strayIds] = [new Set<string>(), new Set<string>()];
    const take = ({ sessionId, traceId }: TraceEntry): unknown =>
      sessionId === null ? strayIds.add(traceId) : sessionIds.add(sessionId);
    let done = 0;
    for await (const entries of traces.scan({}, scan)) {
      const unread: TraceEntry[] = [];
      for (const entry of entries) {
        const { sessionId } = entry;
        if (sessionId !== null && (this.sessionIds.has(sessionId) || sessionIds.has(sessionId) || this.#isHit(entry)))
          take(entry);
        else if (!entry.expired && (sessionId === null || this.holdsValue) && !this.#passedOver.has(entry))
          unread.push(entry);
      }
      done += entries.length - unread.length;
      for await (const page of readablePages([unread])) {
        const hits = new Set<string>();
        for (const trace of await traces.read({}, idsOf(page)))
          for await (const part of trace.parts()) if (this.#holds(part)) hits.add(part.traceId);
        for (const entry of page) hits.has(entry.traceId) ? take(entry) : this.#passedOver.add(entry);
        done += page.length;
        await onSearched?.(Math.min(done, total), total);
      }
      await onSearched?.(Math.min(done, total), total);
      // Ingest may add traces faster than they are read. The next call takes those.
      if (done >= 2 * total) break;
    }
    for (const id of sessionIds) this.sessionIds.add(id);
    return { sessionIds: [...sessionIds], strayIds: [...strayIds] };
  }
}
