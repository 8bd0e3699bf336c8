import type { Context } from 'hono';
import { stream } from 'hono/streaming';
import { languageOf } from '../../host/language.ts';
import { limitTo } from '../../host/limit-to.ts';
import type { ApiEnv } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { UserError } from '../../model/user-error.ts';
import { say, type Wording } from '../../model/wording.ts';
import type { WorkEvent } from './api.ts';
import type { Scanner } from './traffic/scan-traffic.ts';

export const NDJSON = 'application/x-ndjson';

const MAX_QUEUED = 8;
const TIME_LIMIT_MINUTES = 10;
/** Also sent while a scan waits for its turn, so that no proxy takes the answer for dead. */
const PROGRESS_EVERY_MS = 250;

const BUSY = say('Other back-tests are running. Try again soon.', '还有其他回测正在运行，请稍后重试。');
const TOO_LONG = say(
  `It took over ${TIME_LIMIT_MINUTES} minutes. Choose a shorter period, or use the command line.`,
  `用时超过了 ${TIME_LIMIT_MINUTES} 分钟。请缩短时间范围，或改用命令行。`,
);

type StreamScan = <Result>(c: Context<ApiEnv>, scan: (scanner: Scanner) => Promise<Result>) => Response;

/** Answers with a line of JSON for progress, then one for the result. Scans run one at a time, and stop if the caller leaves. */
export function scanStreamer(host: ServingHost): StreamScan {
  const { background, log } = host;
  let queued = 0;
  let last: Promise<unknown> = Promise.resolve();

  function explain(error: unknown, signal: AbortSignal): Wording {
    if (error instanceof UserError) return error.wording;
    if (signal.reason?.name === 'TimeoutError') return TOO_LONG;
    if (signal.aborted) return say('The collector is stopping. Try again.', '收集器正在停止，请重试。');
    log.error({ err: error }, 'a pass over recorded traffic failed');
    return say("It failed. The collector's log has the cause.", '运行失败，原因见收集器的日志。');
  }

  return (c, scan) => {
    if (queued >= MAX_QUEUED) throw new UserError(BUSY, { status: 429 });
    queued++;
    const { traces, runJob } = limitTo(host, c.var.reach);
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
          (error: unknown) => ({ error: explain(error, signal)[languageOf(c)] }),
        );
      last = outcome;
      const event = await outcome;
      clearInterval(ticker);
      queued--;
      await send(event);
    });
  };
}
