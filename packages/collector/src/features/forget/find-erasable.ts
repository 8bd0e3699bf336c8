import type { ErasureTarget } from '../../host/forgetter.ts';
import type { Host } from '../../host/host.ts';
import type { OnProgress } from '../../model/on-progress.ts';
import type { TraceRecord } from '../../model/records.ts';
import { storedId } from '../../model/stored-id.ts';
import { idsOf, readablePages } from '../../store/read-traces.ts';
import type { ErasureKind } from './api.ts';
import { someText, valueMatcher } from './value-matcher.ts';

export interface Erasable extends Pick<ErasureTarget, 'sessionIds' | 'userId' | 'holdsValue'> {
  /** Traces that are no turn, and so belong to no session. */
  strayIds: string[];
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

/**
 * Finds all that belongs to a user, a session or a value. A session goes whole, since each of its later turns repeats the
 * earlier ones as history. A value is looked for in the record itself, because the search index does not cover every field.
 */
export async function findErasable(
  host: Host,
  kind: ErasureKind,
  text: string,
  onProgress?: OnProgress,
): Promise<Erasable> {
  const { traces, redactor } = host;
  const redacted = redactor.identifier(text);
  const ids = [text, redacted].map(storedId);
  const holdsValue = kind === 'value' ? valueMatcher(text, redactor) : null;
  const sessionIds = new Set<string>();
  // Ids and tags outlive retention.
  for await (const turns of traces.scan({}, { withExpired: true, order: 'arrival' })) {
    for (const turn of turns) {
      const isHit = holdsValue
        ? [turn.sessionId ?? '', turn.user ?? '', ...((turn.expired && turn.summary?.tags) || [])].some(holdsValue)
        : ids.includes((kind === 'user' ? turn.user : turn.sessionId) ?? '');
      if (isHit && turn.sessionId !== null) sessionIds.add(turn.sessionId);
    }
  }

  const strayIds: string[] = [];
  const scan = { kind: holdsValue ? 'all' : 'strays', order: 'arrival' } as const;
  const total = await traces.scanLength({}, scan);
  let done = 0;
  for await (const page of readablePages(traces.scan({}, scan))) {
    const sessionOf = new Map(page.map(({ traceId, sessionId }) => [traceId, sessionId]));
    for (const { record } of await traces.read({}, idsOf(page))) {
      const isHit = holdsValue
        ? someText(record, holdsValue)
        : namesId(record, ID_KEYS[kind as 'user' | 'session'], [text, redacted]);
      if (!isHit) continue;
      const sessionId = sessionOf.get(record.traceId);
      if (sessionId) sessionIds.add(sessionId);
      else strayIds.push(record.traceId);
    }
    done += page.length;
    onProgress?.(done, total);
  }
  return {
    sessionIds: [...sessionIds],
    strayIds,
    namedSessionIds: kind === 'session' ? ids : [],
    userId: kind === 'user' ? storedId(redacted) : null,
    holdsValue,
  };
}
