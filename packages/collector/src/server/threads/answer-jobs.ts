import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Features } from '../../host/feature.ts';
import { limitTo } from '../../host/limit-to.ts';
import { createHost, forgettersOf } from '../../host/open-host.ts';
import type { Job } from '../../host/serving-host.ts';
import { UserError } from '../../model/user-error.ts';
import { connectDatabase } from '../../store/database/open-database.ts';
import type { WorkerAnswer, WorkerRequest, WorkerSetup } from './messages.ts';
import { namedJobs } from './named-jobs.ts';

/** The life of a worker thread. It loads the features only when one has a job for it, so that it starts sooner. */
export async function answerJobs(loadFeatures: () => Promise<Features>): Promise<void> {
  const { config, ring, lockMemory }: WorkerSetup = workerData;
  const port = parentPort as MessagePort;
  const host = createHost(config, [], await connectDatabase(config.db, lockMemory), ring);
  let jobs = new Map(namedJobs([]));
  const answer = (message: WorkerAnswer): void => port.postMessage(message);

  port.on('message', async (request: WorkerRequest) => {
    if (request === null) {
      await host.db.close();
      port.close();
      return;
    }
    try {
      if (!jobs.has(request.name)) {
        const features = await loadFeatures();
        jobs = new Map(namedJobs(features));
        host.forgetters = forgettersOf(features);
      }
      const job = jobs.get(request.name) as Job<unknown, unknown, unknown>;
      answer({ result: await job(limitTo(host, request.within), request.input) });
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      host.log.debug({ err: error }, `the ${request.name} job failed`);
      if (error instanceof UserError) answer({ refusal: { wording: error.wording, status: error.status } });
      else answer({ error: { message, code } });
    }
  });
  answer({ result: null });
}
