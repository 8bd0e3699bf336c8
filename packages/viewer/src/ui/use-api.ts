import { type ClientRequestOptions, type ClientResponse, parseResponse } from 'hono/client';
import { useState } from 'preact/hooks';
import { type Load, toError, useLoad } from './use-load.ts';

/** A route's `$get`. */
export type Getter<Args, Reply> = (args: Args, options?: ClientRequestOptions) => Promise<Reply>;
export type AnswerOf<Reply extends ClientResponse<unknown>> = Awaited<ReturnType<typeof parseResponse<Reply>>>;

/** Names the thing that some arguments ask for, whatever their query. */
const keyOf = (args: unknown): string => JSON.stringify({ ...(args as object), query: undefined });

/**
 * GETs a route, which must be the same one at each render. When only the query changes, the old data stays until the new
 * arrives. Null arguments load nothing.
 */
export function useApi<Args, Reply extends ClientResponse<unknown>>(
  get: Getter<Args, Reply>,
  args: NoInfer<Args> | null,
): Load<AnswerOf<Reply>> {
  const load = (signal: AbortSignal): Promise<AnswerOf<Reply>> =>
    parseResponse(get(args as Args, { init: { signal } })) as Promise<AnswerOf<Reply>>;
  return useLoad(args === null ? null : keyOf(args), load, JSON.stringify(args));
}

export interface Action<Args extends unknown[]> {
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error: Error | undefined;
}

/** A write that a button starts. `run` never rejects: a failure lands in `error`. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  async function run(...args: Args): Promise<void> {
    setState({ busy: true });
    try {
      await action(...args);
      setState({ busy: false });
    } catch (thrown) {
      setState({ busy: false, error: toError(thrown) });
    }
  }
  return { run, busy: state.busy, error: state.error };
}
