import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { UserError } from '../../model/user-error.ts';
import { WriteLock } from '../../store/database/sqlite/write-lock.ts';
import type { WorkerAnswer, WorkerRequest, WorkerSetup } from './messages.ts';

/** A batch lives briefly. With room for a few in the young generation, little of it is ever copied. */
const YOUNG_GENERATION_MB = 48;
/** A smaller heap would be collected in full twice a second under load, to free little. */
const FIRST_COLLECTION_MB = 128;
/** From 2 GiB up, V8 lets a heap grow to four times what is in use before it collects, and below that to twice. */
const OLD_GENERATION_MB = 2000;

/** One worker thread, which runs one job at a time. If it dies, that job fails and the next one starts a new thread. */
export class JobThread {
  readonly #entry: URL;
  readonly #setup: WorkerSetup;
  readonly #idleMs: number | undefined;
  #worker: Promise<Worker> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  /** With `idleMs`, the thread ends after that long without a job. */
  constructor(entry: URL, setup: WorkerSetup, idleMs?: number) {
    this.#entry = entry;
    this.#setup = setup;
    this.#idleMs = idleMs;
  }

  ready(): Promise<Worker> {
    this.#worker ??= this.#start();
    return this.#worker;
  }

  async run(request: WorkerRequest, transfer: ArrayBuffer[]): Promise<unknown> {
    clearTimeout(this.#idleTimer);
    const worker = await this.ready();
    worker.postMessage(request, transfer);
    const [answer] = (await once(worker, 'message')) as [WorkerAnswer];
    if (this.#idleMs) this.#idleTimer = setTimeout(() => this.stop().catch(() => {}), this.#idleMs);
    if ('result' in answer) return answer.result;
    if ('refusal' in answer) throw new UserError(answer.refusal.wording, answer.refusal);
    throw Object.assign(new Error(answer.error.message), { code: answer.error.code });
  }

  async stop(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const started = this.#worker;
    this.#worker = undefined;
    const worker = await started?.catch(() => undefined);
    worker?.postMessage(null);
    if (worker) await once(worker, 'exit');
  }

  async #start(): Promise<Worker> {
    // V8 would take a batch's objects for long-lived ones, and through them keep its text until a full collection.
    setFlagsFromString('--no-allocation-site-pretenuring');
    setFlagsFromString(`--initial-old-space-size=${FIRST_COLLECTION_MB}`);
    const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB, maxOldGenerationSizeMb: OLD_GENERATION_MB };
    const worker = new Worker(this.#entry, { workerData: this.#setup, resourceLimits });
    const { threadId } = worker;
    worker.on('error', () => {
      this.#worker = undefined;
    });
    worker.on('exit', () => new WriteLock(this.#setup.lockMemory).release(threadId));
    await once(worker, 'message');
    return worker;
  }
}
