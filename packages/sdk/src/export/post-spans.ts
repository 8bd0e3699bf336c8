import { httpModuleFor } from './http-module.ts';
import { untraced } from './untraced.ts';

/** Connecting and writing keep a process alive whatever is unreferenced, so they get little patience. */
const WRITE_TIMEOUT_MS = 2_000;
const ANSWER_TIMEOUT_MS = 30_000;

export interface Destination {
  url: URL;
  headers: Record<string, string>;
}

export interface Answer {
  status: number;
  retryAfterMs: number | undefined;
  body: Uint8Array;
}

/** Sends one OTLP request. Rejects when no answer comes. Waiting for the answer does not keep the process alive. */
export function postSpans({ url, headers }: Destination, body: Uint8Array, signal: AbortSignal): Promise<Answer> {
  const send = (resolve: (answer: Answer) => void, reject: (error: unknown) => void): void => {
    const options = { method: 'POST', headers, signal, timeout: WRITE_TIMEOUT_MS };
    const request = httpModuleFor(url).request(url, options, (response) => {
      const retryAfterMs = Number(response.headers['retry-after']) * 1000 || undefined;
      const status = response.statusCode ?? 0;
      response.toArray().then((chunks) => resolve({ status, retryAfterMs, body: Buffer.concat(chunks) }), reject);
    });
    request.on('socket', (socket) => socket.unref());
    request.on('finish', () => request.setTimeout(ANSWER_TIMEOUT_MS));
    request.on('timeout', () => request.destroy(Object.assign(new Error('No answer'), { code: 'ETIMEDOUT' })));
    request.on('error', reject);
    request.end(body);
  };
  return untraced(() => new Promise(send));
}
