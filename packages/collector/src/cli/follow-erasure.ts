import { setTimeout as sleep } from 'node:timers/promises';
import { advanceErasures, type StepOptions } from '../features/forget/advance-erasures.ts';
import type { ErasureJob } from '../features/forget/api.ts';
import { readJob } from '../features/forget/erasure-rows.ts';
import { requireKeys } from '../features/forget/request-erasure.ts';
import type { Host } from '../host/host.ts';
import { UserError } from '../model/user-error.ts';
import { describeState } from './erasure-lines.ts';

const POLL_MS = 250;
const RETRY_MS = 1000;

/** Carries a job to its end, or watches a collector do so, and shows its state. It throws once it has waited `waitMs`. */
export async function followErasure(
  host: Host,
  id: number,
  waitMs: number,
  own?: StepOptions['own'],
): Promise<ErasureJob> {
  let [shown, waitedMs, lookedMs] = ['', 0, Date.now()];
  const look = async (): Promise<{ job: ErasureJob; isOver: boolean }> => {
    const job = (await readJob(host.db.read, id)) as ErasureJob;
    if (job.waitingFor) waitedMs += Date.now() - lookedMs;
    lookedMs = Date.now();
    const line = `Erasure ${id}: ${describeState(job)}`;
    if (line !== shown && !job.endedAt) console.error(line);
    shown = line;
    return { job, isOver: job.endedAt !== null || (job.waitingFor !== null && waitedMs >= waitMs) };
  };
  const shouldStop = async (): Promise<boolean> => Date.now() - lookedMs >= POLL_MS && (await look()).isOver;

  for (;;) {
    const { job, isOver } = await look();
    if (job.state === 'done') return job;
    if (job.state === 'failed') throw new UserError(`${shown}.`);
    if (job.waitingFor?.reason === 'key') await requireKeys(host);
    if (isOver)
      throw new UserError(
        `Erasure ${id} is not finished: it is ${describeState(job)}. A running collector finishes it by itself, and so does "navlog erase --resume".`,
      );
    try {
      if (!(await advanceErasures(host, { own, shouldStop }))) await sleep(POLL_MS);
    } catch (error) {
      // A failure that was noted on the job is tried again. Any other would never end the wait.
      if (!(await look()).job.waitingFor) throw error;
      await sleep(RETRY_MS);
    }
  }
}
