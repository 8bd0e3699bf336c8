import { asksForAll } from '../../model/filter.ts';
import type { Database } from '../database/database.ts';
import type { TraceStore } from '../trace-store.ts';
import { aggregate } from './aggregate/aggregate.ts';
import { type ScanLimits, TurnScanner } from './aggregate/turn-scanner.ts';
import { appendTraces } from './append-traces.ts';
import { changesSince, latestChange } from './derived/changes.ts';
import type { Deriver } from './derived/draft.ts';
import { countOwed } from './derived/owed.ts';
import { expireContent } from './expire-content.ts';
import { listSessions } from './read/list-sessions.ts';
import { readTraces } from './read/read-traces.ts';
import { scanLength, scanTraces } from './read/scan-traces.ts';
import { reindex } from './reindex.ts';
import { removeTraces } from './remove-traces.ts';
import { projectAllPending, projectPending } from './reproject-traces.ts';

/** Traces in SQLite or PostgreSQL, beside the features' own tables. */
export function sqlTraceStore(db: Database, deriver: Deriver, limits?: Partial<ScanLimits>): TraceStore {
  const scanner = new TurnScanner(db, limits);
  return {
    append: (records) => appendTraces(db, records, deriver),
    read: (filter, traceIds, options) => readTraces(db, filter, traceIds, { ...options, prices: deriver.prices }),
    list: (filter, search) => listSessions(db, filter, search),
    aggregate: (filter, asked, options = {}) => aggregate({ db, scanner }, filter, asked, options),
    scan: (filter, scan = {}) => scanTraces(db, filter, scan),
    scanLength: (filter, scan = {}) => scanLength(db.read, filter, scan),
    async changes(filter, afterId) {
      if (afterId === undefined) return { id: await latestChange(db.read), sessionIds: null };
      const change = await changesSince(db.read, afterId);
      return change && !asksForAll(filter) ? { ...change, sessionIds: null } : change;
    },
    remove: (target, alongside) => removeTraces(db, target, alongside),
    expire: (cutoffMs) => expireContent(db, cutoffMs),
    backlog: (dueMs = Number.MAX_SAFE_INTEGER, limit = Number.MAX_SAFE_INTEGER) => countOwed(db.read, dueMs, limit),
    catchUp: (dueMs) => projectPending(db, deriver, dueMs),
    catchUpAll: (onProgress) => projectAllPending(db, deriver, onProgress),
    rebuild: (onProgress) => reindex(db, deriver, onProgress),
    prepare: ({ fromMs, toMs }, mayGoOn) => scanner.warm(fromMs, toMs, mayGoOn),
    reclaim: () => db.reclaim(),
    scrub: () => db.scrub(),
  };
}
