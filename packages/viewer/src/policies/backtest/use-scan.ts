import type { BacktestReport, SuggestedPolicy, WorkEvent } from '@navlog/collector/api';
import type { ClientRequestOptions, ClientResponse } from 'hono/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api } from '../../ui/api.ts';
import type { BacktestRequest, TrafficFilter } from '../../ui/api-types.ts';
import { ONLY_READS } from '../../ui/fetch-in-time.ts';
import { toError } from '../../ui/use-load.ts';
import { t } from './strings.ts';

export interface Progress {
  done: number;
  total: number;
}

export interface Scan {
  /** Set while one runs. */
  progress: Progress | undefined;
  error: Error | undefined;
  /** Each gives undefined when it failed or was stopped. */
  backtest(json: BacktestRequest): Promise<BacktestReport | undefined>;
  suggest(json: TrafficFilter): Promise<SuggestedPolicy | undefined>;
  stop(): void;
}

type Streamed = Pick<ClientResponse<unknown>, 'body'>;

async function readResult<Result>({ body }: Streamed, onProgress: (progress: Progress) => void): Promise<Result> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  // A broken connection ends the answer early, which is said below in the person's language.
  const next = () => reader?.read().catch(() => undefined);
  let partial = '';
  for (let chunk = await next(); chunk && !chunk.done; chunk = await next()) {
    const lines = chunk.value.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    for (const line of lines) {
      const event: WorkEvent<Result> = JSON.parse(line);
      if ('result' in event) return event.result;
      if ('error' in event) throw new Error(event.error);
      onProgress(event);
    }
  }
  throw new Error(t.cutOff);
}

/** A pass over recorded traffic, which the collector gives up when the page does. */
export function useScan(): Scan {
  const [state, setState] = useState<{ progress?: Progress; error?: Error }>({});
  const running = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function start<Result>(
    post: (options: ClientRequestOptions) => Promise<Streamed>,
  ): Promise<Result | undefined> {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setState({ progress: { done: 0, total: 0 } });
    try {
      const result = await readResult<Result>(await post({ init: { signal, ...ONLY_READS } }), (progress) =>
        setState({ progress }),
      );
      setState({});
      return result;
    } catch (thrown) {
      if (!signal.aborted) setState({ error: toError(thrown) });
      return undefined;
    }
  }

  return {
    progress: state.progress,
    error: state.error,
    backtest: (json) => start((options) => api.policies.backtest.$post({ json }, options)),
    suggest: (json) => start((options) => api.policies.suggestion.$post({ json }, options)),
    stop() {
      running.current?.abort();
      setState({});
    },
  };
}
