import type { OnProgress } from '../../model/on-progress.ts';
import type { Database } from '../database/database.ts';
import { lightPrefix } from '../format/weight.ts';
import { doubtsDueBy } from './derived/doubts.ts';
import type { Deriver } from './derived/draft.ts';
import { payAll, payDue } from './derived/owed.ts';
import { duePending } from './record/pending.ts';
import { PAGE_TRACES, reproject } from './reproject-traces.ts';
import { trySettingAside } from './set-aside.ts';
import { traceDueWrites, traceQueuedWrites } from './trace-writes.ts';

/** Does one page each of the notes, the queued traces and the queued sessions that are due by `byMs`, and counts them. */
export async function catchUp(db: Database, deriver: Deriver, byMs: number, isBusy = false): Promise<number> {
  const paid = await payDue(db, byMs);
  const page = lightPrefix(await duePending(db.read, byMs, PAGE_TRACES));
  await trySettingAside(db, page, deriver, (keys) => reproject(db, keys, deriver));
  // Lists and totals come first.
  const done = paid + page.length;
  return done + (await traceDueWrites(db, deriver, doubtsDueBy(byMs, isBusy || done > 0)));
}

async function projectQueued(db: Database, deriver: Deriver, onProgress?: OnProgress): Promise<number> {
  const queued = await duePending(db.read, Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  for (let done = 0; done < queued.length; ) {
    const page = lightPrefix(queued.slice(done, done + PAGE_TRACES));
    await trySettingAside(db, page, deriver, (keys) => reproject(db, keys, deriver));
    done += page.length;
    onProgress?.(done, queued.length);
  }
  await payAll(db);
  return queued.length;
}

/** Does all that is queued now, due or not. What steady ingest queues meanwhile cannot keep it going. */
export async function catchUpAll(db: Database, deriver: Deriver, onProgress?: OnProgress): Promise<void> {
  await payAll(db);
  // A trace that turns out to belong to a session may bring it values, which queues the session's other turns.
  if ((await projectQueued(db, deriver, onProgress)) > 0) await projectQueued(db, deriver);
  await traceQueuedWrites(db, deriver);
  await payAll(db);
}
