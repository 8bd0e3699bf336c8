// The entry of each worker thread.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { createStore } from './host/open-host.ts';
import { UserError } from './model/user-error.ts';
import type { WorkerAnswer, WorkerRequest, WorkerSetup } from './server/threads/messages.ts';
import { JOBS } from './server/threads/named-jobs.ts';
import { connectDatabase } from './store/database/open-database.ts';

const { config, key, lockMemory }: WorkerSetup = workerData;
const port = parentPort as MessagePort;
const store = createStore(config, await connectDatabase(config.db, lockMemory), key);
const answer = (message: WorkerAnswer): void => port.postMessage(message);

port.on('message', async (request: WorkerRequest) => {
  if (request === null) {
    await store.db.close();
    port.close();
    return;
  }
  try {
    answer({ result: await JOBS[request.name](store, request.input as never) });
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    store.log.debug({ err: error }, `the ${request.name} job failed`);
    answer({ error: { message, code, forUser: error instanceof UserError } });
  }
});
answer({ result: null });
