import type { ExportRequest, Outcome } from '../host/ingest-requests.ts';
import type { Log } from '../host/log.ts';
import type { Ingest, RunJob } from '../host/serving-host.ts';
import type { SourceTally } from '../host/source-tally.ts';
import { OtlpError } from '../pipeline/otlp/otlp-error.ts';
import type { Receipt } from '../pipeline/otlp/responses.ts';
import type { Metrics } from './metrics.ts';
import { SERVER_JOBS } from './threads/named-jobs.ts';
import type { WorkerPool } from './threads/worker-pool.ts';

/** Bodies being received, waiting or being stored. */
const MAX_QUEUE_BYTES = 160 * 2 ** 20;
const MAX_QUEUE_REQUESTS = 10_000;
/** Requests that wait together share one commit, up to about this size. */
const GROUP_BYTES = 2 * 2 ** 20;
/** After requests have had to queue, storing favours time over space for this long. */
const HURRIED_MS = 1000;
const UNHEALTHY_MS = 5000;

interface Waiting {
  request: ExportRequest;
  settle(outcome: Outcome): void;
}

function refusalFor(error: NodeJS.ErrnoException): Outcome {
  if (error.code === 'ERR_WORKER_OUT_OF_MEMORY')
    return { refusal: 413, message: 'The request takes too much memory. Send smaller batches.' };
  const isFull = /SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|53100/.test(error.code ?? '');
  const cause = isFull ? 'the disk is full' : 'the database is busy or out of reach';
  return { refusal: 503, message: `Nothing was stored, because ${cause}. Try again.` };
}

/** Only a buffer that holds nothing but the body can be handed over without a copy. */
const transferable = ({ body }: ExportRequest): ArrayBuffer[] =>
  body.byteLength > 0 && body.byteLength === body.buffer.byteLength ? [body.buffer as ArrayBuffer] : [];

/** Takes export requests on the serving thread, and answers each once a worker has committed it. */
export class IngestQueue implements Ingest {
  acceptedRecords = 0;
  readonly #pool: WorkerPool;
  readonly #log: Log;
  readonly #metrics: Metrics;
  readonly #tally: SourceTally;
  readonly #waiting: Waiting[] = [];
  #bytes = 0;
  #failedMs = 0;
  #backedUpMs = 0;

  constructor(pool: WorkerPool, log: Log, metrics: Metrics, tally: SourceTally) {
    this.#pool = pool;
    this.#log = log;
    this.#metrics = metrics;
    this.#tally = tally;
  }

  get isHealthy(): boolean {
    return Date.now() - this.#failedMs > UNHEALTHY_MS;
  }

  async store(receive: (reserve: (bytes: number) => void) => Promise<ExportRequest>): Promise<Receipt> {
    let reserved = 0;
    const reserve = (bytes: number): void => {
      if (this.#bytes + bytes > MAX_QUEUE_BYTES || this.#waiting.length >= MAX_QUEUE_REQUESTS) {
        throw new OtlpError(503, 'Nothing was stored, because the queue is full. Try again.');
      }
      reserved += bytes;
      this.#adjustBytes(bytes);
    };
    const stopTimer = this.#metrics.ingestSeconds.startTimer();
    try {
      const request = await receive(reserve);
      const outcome = await new Promise<Outcome>((settle) => {
        this.#waiting.push({ request, settle });
        void this.#pool.borrow((run) => this.#storeGroup(run));
      });
      if ('refusal' in outcome) throw new OtlpError(outcome.refusal, outcome.message);
      this.acceptedRecords += outcome.accepted;
      this.#metrics.accepted.inc({ signal: request.signal }, outcome.accepted);
      this.#metrics.rejected.inc({ signal: request.signal }, outcome.rejected);
      stopTimer();
      return outcome;
    } catch (error) {
      if (error instanceof OtlpError) this.#metrics.refused.inc({ status: error.status });
      throw error;
    } finally {
      this.#adjustBytes(-reserved);
    }
  }

  get isBusy(): boolean {
    return this.#bytes > 0;
  }

  #adjustBytes(bytes: number): void {
    this.#bytes += bytes;
    this.#metrics.queueBytes.set(this.#bytes);
  }

  async #storeGroup(run: RunJob): Promise<void> {
    let bytes = 0;
    const end = this.#waiting.findIndex(({ request }, index) => {
      bytes += request.body.byteLength;
      return index > 0 && bytes > GROUP_BYTES;
    });
    const group = this.#waiting.splice(0, end === -1 ? Infinity : end);
    if (group.length === 0) return;
    if (group.length + this.#waiting.length > 1) this.#backedUpMs = Date.now();
    const isHurried = Date.now() - this.#backedUpMs < HURRIED_MS;
    const requests = group.map(({ request }) => request);
    try {
      const { outcomes, redactions, received } = await run(
        SERVER_JOBS.ingest,
        { requests, isHurried },
        requests.flatMap(transferable),
      );
      this.#failedMs = 0;
      this.#tally.add(received);
      for (const [kind, count] of Object.entries(redactions)) this.#metrics.redactions.inc({ kind }, count);
      for (const [index, { settle }] of group.entries()) settle(outcomes[index] as Outcome);
    } catch (error) {
      if (this.isHealthy) this.#log.error({ err: error }, 'traces could not be stored; exporters are asked to retry');
      this.#failedMs = Date.now();
      for (const { settle } of group) settle(refusalFor(error as NodeJS.ErrnoException));
    }
  }
}
