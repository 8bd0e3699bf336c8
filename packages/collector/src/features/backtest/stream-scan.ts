import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { stream } from 'hono/streaming';
import type { ServingHost } from '../../host/serving-host.ts';
import { UserError } from '../../model/user-error.ts';
import type { WorkEvent } from './api.ts';
import type { Scanner } from './traffic/scan-traffic.ts';

export const NDJSON = 'application/x-ndjson';

const MAX_QUEUED = 8;
const TIME_LIMIT_MINUTES = 10;
/** Also sent while a scan waits for its turn, so that no proxy takes the answer for dead. */
const PROGRESS_EVERY_MS = 250;

type StreamScan = <Result>(c: Context, scan: (scanner: Scanner) => Promise<Result>) => Response;

/** Answers with a line of JSON for progress, then one for the result. Scans run one at a time, and stop if the caller leaves. */
export function scanStreamer({ traces, runJob, background, log }: ServingHost): StreamScan {
  let queued = 0;
  let last: Promise<unknown> = Promise.resolve();

  function explain(error: unknown, signal: AbortSignal): string {
    if (error instanceof UserError) return error.message;
    if (signal.reason?.name === 'TimeoutError')
      return `It took over ${TIME_LIMIT_MINUTES} minutes. Choose a shorter period, or use the command line.`;
    if (signal.aborted) return 'The collector is stopping. Try again.';
    log.error({ err: error }, 'a pass over recorded traffic failed');
    return "It failed. The collector's log has the cause.";
  }

  return (c, scan) => {
    if (queued >= MAX_QUEUED)
      throw new HTTPException(429, { message: 'Other back-tests are running. Try again soon.' });
    queued++;
    c.header('content-type', NDJSON);
    c.header('x-accel-buffering', 'no');
    return stream(c, async (output) => {
      const send = (event: WorkEvent<unknown>): Promise<unknown> => output.writeln(JSON.stringify(event));
      const left = new AbortController();
      output.onAbort(() => left.abort());
      const timeout = AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000);
      const signal = AbortSignal.any([left.signal, c.req.raw.signal, background.signal, timeout]);
      let progress = { done: 0, total: 0 };
      const onProgress = (done: number, total: number): void => {
        progress = { done, total };
      };
      const ticker = setInterval(() => send(progress), PROGRESS_EVERY_MS);
      const outcome = last
        .then(() => scan({ traces, runJob, onProgress, signal }))
        .then(
          (result) => ({ result }),
          (error: unknown) => ({ error: explain(error, signal) }),
        );
      last = outcome;
      const event = await outcome;
      clearInterval(ticker);
      queued--;
      await send(event);
    });
  };
}
