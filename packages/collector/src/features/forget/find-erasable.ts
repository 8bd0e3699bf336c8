import type { ErasureTarget } from '../../host/forgetter.ts';
import type { Store } from '../../host/open-store.ts';
import type { OnProgress } from '../../model/on-progress.ts';
import type { TraceRecord } from '../../model/records.ts';
import { storedId } from '../../model/stored-id.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { countRecords, scanRecords } from '../../store/sql/record/read-records.ts';
import type { ErasureKind } from './api.ts';
import { someText, valueMatcher } from './value-matcher.ts';

export interface Erasable extends Pick<ErasureTarget, 'sessionIds' | 'userId' | 'holdsValue'> {
  /** Traces that are no turn, and so belong to no session. */
  strayKeys: number[];
  /** The session that was asked for. It may have an approval request and yet no stored trace. */
  namedSessionIds: string[];
}

const ID_KEYS = { user: /user[._]?id$/i, session: /(session|conversation|thread)[._]?id$/i };

function namesId({ spans, logs }: TraceRecord, keyPattern: RegExp, ids: string[]): boolean {
  return [...spans, ...logs].some(({ attributes, origin }) =>
    Object.entries({ ...origin.resource, ...attributes }).some(
      ([key, value]) => keyPattern.test(key) && ids.includes(String(value)),
    ),
  );
}

/** Looks through ids, which outlive retention. */
async function sessionsWithId(
  { db }: Store,
  test: (sessionId: string, userId: string | null) => boolean,
): Promise<Set<string>> {
  const sessionIds = new Set<string>();
  for (let after = 0; ; ) {
    const rows = await db.read
      .selectFrom('summaries')
      .select(['trace_key', 'session_id', 'user_id'])
      .where('trace_key', '>', after)
      .orderBy('trace_key')
      .limit(5000)
      .execute();
    if (rows.length === 0) return sessionIds;
    for (const row of rows) {
      if (row.session_id !== null && test(row.session_id, row.user_id)) sessionIds.add(row.session_id);
      after = row.trace_key;
    }
  }
}

/**
 * Finds all that belongs to a user, a session or a value. A session goes whole, since each of its later turns repeats the
 * earlier ones as history. A value is looked for in the record itself, because the search index does not cover every field.
 */
export async function findErasable(
  store: Store,
  kind: ErasureKind,
  text: string,
  onProgress?: OnProgress,
): Promise<Erasable> {
  const { db, redactor } = store;
  const redacted = redactor.identifier(text);
  const ids = [text, redacted].map(storedId);
  const holdsValue = kind === 'value' ? valueMatcher(text, redactor) : null;
  const sessionIds = await sessionsWithId(store, (sessionId, userId) =>
    holdsValue
      ? holdsValue(sessionId) || holdsValue(userId ?? '')
      : ids.includes((kind === 'user' ? userId : sessionId) ?? ''),
  );

  const strayKeys: number[] = [];
  const scope = { strayOnly: !holdsValue };
  const total = await countRecords(db, scope);
  let done = 0;
  for await (const traces of scanRecords(db, scope)) {
    const hits = traces.filter(({ record }) =>
      holdsValue
        ? someText(record, holdsValue)
        : namesId(record, ID_KEYS[kind as 'user' | 'session'], [text, redacted]),
    );
    const rows = await inBatches(
      hits.map(({ key }) => key),
      (batch) =>
        db.read.selectFrom('summaries').select(['trace_key', 'session_id']).where('trace_key', 'in', batch).execute(),
    );
    for (const row of rows) {
      if (row.session_id === null) strayKeys.push(row.trace_key);
      else sessionIds.add(row.session_id);
    }
    done += traces.length;
    onProgress?.(done, total);
  }
  return {
    sessionIds: [...sessionIds],
    strayKeys,
    namedSessionIds: kind === 'session' ? ids : [],
    userId: kind === 'user' ? storedId(redacted) : null,
    holdsValue,
  };
}
