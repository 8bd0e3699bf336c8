import { signal } from '@preact/signals';

const SLOW_MS = 5000;
const READ_LIMIT_MS = 30_000;
const WRITE_LIMIT_MS = 15_000;

export interface CallInit extends RequestInit {
  isLongJob?: true;
  onlyReads?: true;
}

/** The `init` of a call that may rightly take minutes, and shows its own progress. */
export const LONG_JOB: CallInit = { isLongJob: true };

/** The `init` of a POST that changes nothing, and has a body only to keep its text out of the address. */
export const ONLY_READS: CallInit = { onlyReads: true };

export const isWrite = ({ method, onlyReads }: CallInit): boolean => method !== 'GET' && !onlyReads;

/** How many calls have waited long enough for the person to wonder. */
export const slowCalls = signal(0);

/** Rejects when the collector hangs. JSON has arrived whole when it resolves, and a stream has begun. */
export async function fetchInTime(url: RequestInfo | URL, init: CallInit): Promise<Response> {
  const deadline = new AbortController();
  const stop = (): void => deadline.abort();
  // Firefox has `AbortSignal.any` only from 124.
  init.signal?.throwIfAborted();
  init.signal?.addEventListener('abort', stop);
  let isSlow = false;
  const timers = init.isLongJob
    ? []
    : [
        setTimeout(() => {
          isSlow = true;
          slowCalls.value++;
        }, SLOW_MS),
        setTimeout(stop, isWrite(init) ? WRITE_LIMIT_MS : READ_LIMIT_MS),
      ];
  try {
    const response = await fetch(url, { ...init, signal: deadline.signal });
    if (!response.headers.get('content-type')?.startsWith('application/json')) return response;
    const body = await response.arrayBuffer();
    // A live list makes all its calls with one signal.
    init.signal?.removeEventListener('abort', stop);
    return new Response(body, response);
  } finally {
    timers.forEach(clearTimeout);
    if (isSlow) slowCalls.value--;
  }
}
