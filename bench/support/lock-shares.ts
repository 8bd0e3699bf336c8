import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const SAMPLE_MS = 20;

/** Every lock that all writers have in common is an exclusive advisory one. A wait counts whatever it is for. */
const SAMPLE = `select coalesce(bool_or(locktype = 'advisory' and mode = 'ExclusiveLock'), false) as "isTaken",
  coalesce(bool_or(not granted), false) as "isAwaited" from pg_locks`;

export interface LockShares {
  /** The share of the time in which a writer holds or waits for a common lock. */
  taken: number;
  /** The share of the time in which a writer waits for any lock, such as one on a row. */
  awaited: number;
}

/** Samples a PostgreSQL server's locks until the function that it returns is called. */
export async function watchLocks(url: string): Promise<() => Promise<LockShares>> {
  const client = new pg.Client(url);
  await client.connect();
  const samples: { isTaken: boolean; isAwaited: boolean }[] = [];
  let isWatching = true;
  const watching = (async (): Promise<void> => {
    for (; isWatching; await sleep(SAMPLE_MS)) samples.push(...(await client.query(SAMPLE)).rows);
  })();
  return async () => {
    isWatching = false;
    await watching.finally(() => client.end());
    return {
      taken: samples.filter(({ isTaken }) => isTaken).length / samples.length,
      awaited: samples.filter(({ isAwaited }) => isAwaited).length / samples.length,
    };
  };
}
