import type { Host } from '../../host/host.ts';

/** Removes one batch of the content from before `cutoffMs`, and returns how many things that was. */
export async function expire({ db, traces, forgetters }: Host, cutoffMs: number): Promise<number> {
  let removed = await traces.expire(cutoffMs);
  await db.write(async (trx) => {
    for (const forgetter of forgetters) removed += (await forgetter.expire?.(trx, cutoffMs)) ?? 0;
  });
  return removed;
}
