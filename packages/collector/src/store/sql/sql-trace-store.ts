import type { Database } from '../database/database.ts';
import type { TraceStore } from '../trace-store.ts';
import { aggregate } from './aggregate/aggregate.ts';
import { OwnersTotals } from './aggregate/owners-totals.ts';
import { type ScanLimits, TurnScanner } from './aggregate/turn-scanner.ts';
import { appendTraces } from './append-traces.ts';
import { hideInPreviews } from './carry/hide-known.ts';
import { knownToSessions } from './carry/read-known.ts';
import { takeNews } from './carry/take-news.ts';
import { catchUp, catchUpAll } from './catch-up.ts';
import type { Deriver } from './derived/draft.ts';
import { countOwed } from './derived/owed.ts';
import { expireContent } from './expire-content.ts';
import { listSessions } from './list/list-sessions.ts';
import { KeptSessions } from './read/kept-sessions.ts';
import { readChanges } from './read/read-changes.ts';
import { readTraces } from './read/read-traces.ts';
import { scanLength, scanTraces } from './read/scan-traces.ts';
import { redactStored } from './redact-stored.ts';
import { reindex } from './reindex.ts';
import { removeTraces } from './remove-traces.ts';
import { requireNoneAside } from './set-aside.ts';

/** Traces in SQLite or PostgreSQL, beside the features' own tables. */
export function sqlTraceStore(db: Database, deriver: Deriver, limits?: Partial<ScanLimits>): TraceStore {
  const scanner = new TurnScanner(db, limits);
  const byOwner = new OwnersTotals(db);
  const kept = new KeptSessions();
  const { redactor } = deriver;
  return {
    append: (records, options = {}) => appendTraces(db, records, deriver, options),
    read: (filter, traceIds, options = {}) => readTraces(db, filter, traceIds, options, deriver, kept),
    async list(filter, search) {
      const page = await listSessions({ db, scanner }, filter, search);
      await hideInPreviews(
        db.read,
        page.sessions.map(({ id, match }) => [id, match]),
        redactor,
      );
      return page;
    },
    aggregate: (filter, asked, options = {}) => aggregate({ db, scanner, byOwner }, filter, asked, options),
    async *scan(filter, scan = {}) {
      for await (const page of scanTraces(db, filter, scan)) {
        await hideInPreviews(
          db.read,
          page.map((entry) => [entry.sessionId, entry]),
          redactor,
        );
        yield page;
      }
    },
    scanLength: (filter, scan = {}) => scanLength(db, filter, scan),
    changes: (filter, afterId) => readChanges(db, filter, afterId),
    remove: (target, alongside) => removeTraces(db, target, alongside).finally(() => kept.clear()),
    expire: (cutoffMs) => expireContent(db, cutoffMs),
    hiderOf: async (id) => redactor.carrier.hider((await knownToSessions(db.read, [id])).get(id) ?? new Set()).text,
    takeNews: (work) => takeNews(db, redactor, work),
    backlog: (dueMs = Number.MAX_SAFE_INTEGER, limit = Number.MAX_SAFE_INTEGER, isBusy = false) =>
      countOwed(db.read, dueMs, limit, isBusy),
    catchUp: (dueMs, isBusy) => catchUp(db, deriver, dueMs, isBusy),
    catchUpAll: (onProgress) => catchUpAll(db, deriver, onProgress),
    rebuild: (onProgress) => reindex(db, deriver, onProgress).then(() => requireNoneAside(db.read)),
    redact: (onProgress) => redactStored(db, deriver, onProgress).then(() => requireNoneAside(db.read)),
    prepare: ({ fromMs, toMs }, mayGoOn) => scanner.warm(fromMs, toMs, mayGoOn),
    reclaim: () => db.reclaim(),
    scrub: (onWait) => db.scrub(onWait),
  };
}
