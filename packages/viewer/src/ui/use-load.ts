import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import { RequestError } from './api.ts';

export interface Load<Data> {
  /** The last answer for this key. It stays while a newer one loads, and when the same thing fails to load again. */
  data: Data | undefined;
  error: Error | undefined;
  loading: boolean;
  reload: () => void;
}

interface Settled<Data> {
  key: string;
  version: string;
  request: string;
  data?: Data;
  error?: Error;
}

/** What is gone or forbidden must leave the page, where any other failure leaves the last answer on it. */
export const isWithheld = (error: unknown): boolean =>
  error instanceof RequestError && [401, 403, 404].includes(error.status);

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/**
 * Runs `load` again whenever `key` or `version` changes. A new key is another thing, so the old data goes at once;
 * a new version is the same thing afresh, so the old data stays meanwhile. A null key loads nothing.
 */
export function useLoad<Data>(
  key: string | null,
  load: (abort: AbortSignal) => Promise<Data>,
  version: string = '',
): Load<Data> {
  const [attempt, setAttempt] = useState(0);
  const [settled, setSettled] = useState<Settled<Data>>();
  const request = JSON.stringify([key, version, attempt]);

  useLayoutEffect(() => {
    if (key === null) return;
    const controller = new AbortController();
    const settle = (result: { data: Data } | { error: Error }): void => {
      if (controller.signal.aborted) return;
      // The answer to another query would pass for this one's.
      const mayKeep = 'error' in result && !isWithheld(result.error);
      setSettled((last) => ({
        data: mayKeep && last?.key === key && last.version === version ? last.data : undefined,
        key,
        version,
        request,
        ...result,
      }));
    };
    load(controller.signal).then(
      (data) => settle({ data }),
      (thrown) => settle({ error: toError(thrown) }),
    );
    return () => controller.abort();
  }, [request]);

  const isCurrent = settled?.request === request;
  return {
    data: settled?.key === key ? settled.data : undefined,
    error: isCurrent ? settled.error : undefined,
    loading: key !== null && !isCurrent,
    reload: useCallback(() => setAttempt((count) => count + 1), []),
  };
}
