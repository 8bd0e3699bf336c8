import type { Store } from '../../host/open-host.ts';
import { FORGETTERS } from './forgetters.ts';

/** Removes one batch of the content from before `cutoffMs`, and returns how many things that was. */
export async function expire({ db, traces }: Store, cutoffMs: number): Promise<number> {
  let removed = await traces.expire(cutoffMs);
  await db.write(async (trx) => {
    for (const forgetter of FORGETTERS) removed += (await forgetter.expire?.(trx, cutoffMs)) ?? 0;
  });
  return removed;
}
