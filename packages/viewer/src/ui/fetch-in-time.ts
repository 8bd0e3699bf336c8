import { signal } from '@preact/signals';

const SLOW_MS = 5000;
const READ_LIMIT_MS = 30_000;
const WRITE_LIMIT_MS = 15_000;

export interface Patience extends RequestInit {
  isLongJob?: true;
}

/** The `init` of a call that may rightly take minutes, and shows its own progress. */
export const LONG_JOB: Patience = { isLongJob: true };

/** How many calls have waited long enough for the person to wonder. */
export const slowCalls = signal(0);

/** Rejects when the collector hangs. JSON has arrived whole when it resolves, and a stream has begun. */
export async function fetchInTime(url: RequestInfo | URL, { isLongJob, ...init }: Patience): Promise<Response> {
  const deadline = new AbortController();
  let isSlow = false;
  const timers = isLongJob
    ? []
    : [
        setTimeout(() => {
          isSlow = true;
          slowCalls.value++;
        }, SLOW_MS),
        setTimeout(() => deadline.abort(), init.method === 'GET' ? READ_LIMIT_MS : WRITE_LIMIT_MS),
      ];
  try {
    const signals = init.signal ? [init.signal, deadline.signal] : [deadline.signal];
    const response = await fetch(url, { ...init, signal: AbortSignal.any(signals) });
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return isJson ? new Response(await response.arrayBuffer(), response) : response;
  } finally {
    timers.forEach(clearTimeout);
    if (isSlow) slowCalls.value--;
  }
}
