import { hash } from 'node:crypto';
import type { FollowerReport, OrderedPause, OrderedText, Orders } from '@navlog/sdk/protocol';
import { LRUCache } from 'lru-cache';
import type { Host } from '../../../host/host.ts';
import { isWithin, type Reach } from '../../../model/reach.ts';
import { exactOf } from '../kept-text.ts';
import { defaultMessage, pausesOn } from '../pauses/pauses.ts';
import { nameSchema, type Place } from '../place.ts';
import type { Version } from '../publishing/api.ts';
import { EMPTY_SLOT, governing } from '../publishing/slot-state.ts';
import { type PauseRow, policyTables } from '../tables.ts';

/** Shorter than a guard's interval, so that one which asks several collectors in turn never steps back. */
const FRESH_MS = 500;

/** However many guards ask, each thing is read once in a while. */
function readLately<Value extends object>(read: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
  const cache = new LRUCache<string, Value>({ max: 10_000, ttl: FRESH_MS, ignoreFetchAbort: true, fetchMethod: read });
  return (key) => cache.forceFetch(key);
}

/** A name that nothing could be published under is not looked up. */
const asName = (text: string | null): string | null => (nameSchema.safeParse(text).data === text ? text : null);

/** Tells a guard what it must enforce, or null while it has that already. */
export function orderGiver(host: Host): (report: FollowerReport, reach: Reach) => Promise<Orders | null> {
  const { db, key, log } = host;
  const policyAt = readLately(async (place) => {
    const { agent, environment }: Place = JSON.parse(place);
    return agent === null ? EMPTY_SLOT : governing(db.read, { agent, environment });
  });
  const allPauses = readLately(() => pausesOn(db.read));

  async function textOf(text: Version | null): Promise<OrderedText | null> {
    if (!text) return null;
    const texts = policyTables(db.read).selectFrom('managed_texts').select(['shown', 'sealed']);
    const source = exactOf(key, await texts.where('id', '=', text.id).executeTakeFirstOrThrow());
    if (source === undefined) log.error({ version: text.version }, 'a managed policy needs a missing redaction key');
    return source === undefined ? null : { version: text.version, source };
  }

  function pauseOf(row: PauseRow, ownAgent: string): OrderedPause {
    const message = exactOf(key, row);
    return {
      id: row.id,
      agent: row.agent === ownAgent ? null : row.agent || null,
      tool: row.tool || null,
      reason: row.reason,
      message: message === undefined ? defaultMessage(row.tool) : JSON.parse(message),
    };
  }

  return async ({ agent, environment, tag: held }, reach) => {
    const place = JSON.stringify({ agent: asName(agent), environment: asName(environment) });
    const [{ enforced, trial }, on] = await Promise.all([policyAt(place), allPauses('')]);
    // A process may run turns and sub-agents under other names than its own.
    const pauses = on.filter(
      (row) =>
        (row.environment === '' || row.environment === environment) &&
        isWithin(reach, { agent: row.agent || agent, environment }),
    );
    const named = [enforced?.id, trial?.id, ...pauses.map(({ id }) => id)];
    // With the number of keys, so that a text is sent once its key is back.
    const tag = hash('sha256', JSON.stringify([named, key.ring.earlier.length]), 'base64url');
    if (tag === held) return null;
    return {
      tag,
      policy: await textOf(enforced),
      trial: await textOf(trial),
      pauses: pauses.map((row) => pauseOf(row, agent)),
    };
  };
}
