import { setImmediate } from 'node:timers/promises';
import type { ExportRequest, Outcome } from '../../host/ingest-requests.ts';
import { UserError } from '../../model/user-error.ts';
import { DISPUTED } from '../../pipeline/otlp/arrival.ts';
import { LOG_WITHOUT_TRACE } from '../../pipeline/otlp/batch.ts';
import type { ImportResult } from './api.ts';
import { boundaryOf, keysIn } from './format-version.ts';
import type { Message } from './message.ts';
import { readMessages } from './read-messages.ts';
import { signalsOf } from './signals-of.ts';

/** Messages share a commit up to about this size. */
const GROUP_BYTES = 2 ** 20;
const GROUP_MESSAGES = 500;
const MAX_PROBLEMS = 20;
/** A file whose first messages are all unreadable is taken for some other kind of file. */
const MAX_LEADING_FAILURES = 1000;
/** A file of more traces is not asked whether a session came of it. */
const MAX_FOLLOWED_TRACES = 100_000;
const NO_END = 'the export that begins here is incomplete: its last line is missing';
const NO_START = 'the export that ends here is incomplete: its first line is missing';
const ALL_SKIPPED = 'it holds no spans, only metrics or logs outside any trace, which are not kept';
const NO_RECORDS = 'it holds no spans: it is an export of nothing';

export interface ImportOptions {
  /** Whoever imports could not be the guarded agent, so an export's times of arrival are believed. */
  isTrusted?: boolean;
  /** Hears which redaction keys a trusted export names, before its traces are stored. */
  onKeys?(fingerprints: string[]): Promise<void>;
  /** Why no session came of the traces that were stored, if none did. */
  whyNoSession?(traceIds: string[]): Promise<string | undefined>;
}

/** Stores requests through the one door, and gives an outcome for each. */
export type StoreRequests = (requests: ExportRequest[]) => Promise<Outcome[]>;

type Entry = { place: string } & ({ request: ExportRequest } | { problem: string });

class Importer {
  readonly result: ImportResult = { spans: 0, logs: 0, rejected: 0, skipped: 0, problems: [] };
  readonly #store: StoreRequests;
  readonly #options: ImportOptions;
  readonly #traceIds = new Set<string>();
  /** Where the export began whose last line is yet to come. */
  #openedAt: string | undefined;
  #isEmpty = true;
  #entries: Entry[] = [];
  #bytes = 0;
  #hasReadAny = false;

  constructor(store: StoreRequests, options: ImportOptions) {
    this.#options = options;
    this.#store = store;
  }

  async add(message: Message): Promise<void> {
    this.#isEmpty = false;
    const keys = this.#options.isTrusted && 'body' in message ? keysIn(message.body) : [];
    if (keys.length > 0) await this.#options.onKeys?.(keys);
    // A group's requests may be stored in any order, and a disputed version must follow the one that counts.
    if ('body' in message && message.body.includes(DISPUTED)) await this.#flush();
    if ('problem' in message) this.#entries.push(message);
    else this.#addRequests(message);
    if (this.#bytes < GROUP_BYTES && this.#entries.length < GROUP_MESSAGES) return;
    await this.#flush();
    if (this.result.rejected >= MAX_LEADING_FAILURES) this.#requireSomethingRead();
  }

  async end(): Promise<void> {
    // This is what a pipe holds when the export before it fails at once.
    if (this.#isEmpty) throw new UserError('It is empty.');
    await this.#flush();
    if (this.#openedAt) this.#reportIncomplete(this.#openedAt, NO_END);
    const { spans, logs, rejected, skipped, problems } = this.result;
    if (rejected > 0) this.#requireSomethingRead();
    else if (spans + logs === 0) problems.push(skipped > 0 ? ALL_SKIPPED : NO_RECORDS);
    if (spans + logs === 0 || this.#traceIds.size > MAX_FOLLOWED_TRACES) return;
    const why = await this.#options.whyNoSession?.([...this.#traceIds]);
    if (why) problems.unshift(`no session came of it: ${why}`);
  }

  /** Files may have been joined, so an export may be followed by another. */
  #cross(boundary: 'start' | 'end', place: string): void {
    if (boundary === 'start' && this.#openedAt) this.#reportIncomplete(this.#openedAt, NO_END);
    if (boundary === 'end' && !this.#openedAt) this.#reportIncomplete(place, NO_START);
    this.#openedAt = boundary === 'start' ? place : undefined;
  }

  /** It comes before the other problems, since only the first are shown. */
  #reportIncomplete(place: string, problem: string): void {
    const { problems } = this.result;
    this.result.rejected++;
    problems.length = Math.min(problems.unshift(`${place}: ${problem}`), MAX_PROBLEMS);
  }

  #addRequests({ place, encoding, body }: Exclude<Message, { problem: string }>): void {
    const boundary = boundaryOf(body);
    if (boundary) this.#cross(boundary, place);
    const keepsArrival = this.#options.isTrusted && this.#openedAt !== undefined;
    const signals = signalsOf(encoding, body);
    if (!signals) this.#entries.push({ place, problem: 'not an OTLP export request' });
    for (const signal of signals ?? []) {
      if (signal === 'metrics') {
        this.result.skipped++;
        this.#hasReadAny = true;
        continue;
      }
      // A copy, because a request's bytes may be handed to another thread.
      const request = { signal, encoding, body: new Uint8Array(body), keepsArrival, namesTraces: true };
      this.#entries.push({ place, request });
      this.#bytes += body.length;
    }
  }

  async #flush(): Promise<void> {
    const entries = this.#entries;
    this.#entries = [];
    this.#bytes = 0;
    const outcomes = (
      await this.#store(entries.flatMap((entry) => ('request' in entry ? entry.request : [])))
    ).values();
    for (const entry of entries) {
      if ('problem' in entry) this.#reject(1, entry.place, entry.problem);
      else this.#count(entry.place, entry.request, outcomes.next().value as Outcome);
    }
    await setImmediate();
  }

  #count(place: string, { signal }: ExportRequest, outcome: Outcome): void {
    if ('refusal' in outcome) {
      this.#reject(1, place, outcome.message.replace(/^The body is /, ''));
      return;
    }
    const { accepted, rejected, rejection, traceIds = [] } = outcome;
    if (this.#traceIds.size <= MAX_FOLLOWED_TRACES) for (const id of traceIds) this.#traceIds.add(id);
    this.#hasReadAny = true;
    this.result[signal === 'traces' ? 'spans' : 'logs'] += accepted;
    // Most of an application's logs belong to no trace, which is no fault of the file.
    if (rejection === LOG_WITHOUT_TRACE) this.result.skipped += rejected;
    else if (rejected > 0) this.#reject(rejected, place, `${rejected} rejected, because ${rejection}`);
  }

  #reject(count: number, place: string, problem: string): void {
    this.result.rejected += count;
    if (this.result.problems.length < MAX_PROBLEMS) this.result.problems.push(`${place}: ${problem}`);
  }

  #requireSomethingRead(): void {
    if (!this.#hasReadAny) throw new UserError(`Nothing in it could be read as OTLP (${this.result.problems[0]}).`);
  }
}

/**
 * Stores what the decompressed content of a file holds, a group of messages at a time. A bad message or an
 * incomplete export is reported, and the rest is kept. Throws `UserError` for a newer format, and for a file that holds no OTLP at all.
 */
export async function importFile(
  content: AsyncIterable<Buffer>,
  store: StoreRequests,
  options: ImportOptions = {},
): Promise<ImportResult> {
  const importer = new Importer(store, options);
  for await (const message of readMessages(content)) await importer.add(message);
  await importer.end();
  return importer.result;
}
