import type { Host } from '../../host/host.ts';
import { longJob } from '../../host/long-job.ts';
import { UserError } from '../../model/user-error.ts';
import { expire } from './expire.ts';
import type { Subject } from './request-erasure.ts';

/** Memory shared with the thread that serves, which sets it when the work is no longer wanted. */
export type StopFlag = Int32Array;

const isSet = (flag: StopFlag): boolean => Atomics.load(flag, 0) !== 0;

export const JOBS = {
  expire,
  reclaim: ({ traces }: Host, _: null) => traces.reclaim(),
  previewErasure: longJob(async (host: Host, { subject, stop }: { subject: Subject; stop: StopFlag }) => {
    const [{ ErasureSearch }, { previewRemoval }] = await Promise.all([
      import('./erasure-search.ts'),
      import('./remove-found.ts'),
    ]);
    const search = new ErasureSearch(host, subject);
    const found = await search.run(() => {
      if (isSet(stop)) throw new UserError('The search was cut off.');
    });
    return previewRemoval(host, search, found);
  }),
  advanceErasures: longJob(async (host: Host, stop: StopFlag) =>
    (await import('./advance-erasures.ts')).advanceErasures(host, { shouldStop: () => isSet(stop) }),
  ),
};

export function stopFlagOf(signal: AbortSignal): StopFlag {
  const flag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  if (signal.aborted) flag[0] = 1;
  signal.addEventListener('abort', () => Atomics.store(flag, 0, 1), { once: true });
  return flag;
}
