import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';

const TIMEOUT_MS = 2_000;

/** Sends the collector an export with no spans. Says what is wrong, if it does not take it. */
export function checkCollector(endpoint: string, token: string | undefined): Promise<string | undefined> {
  const send = endpoint.startsWith('https:') ? httpsRequest : httpRequest;
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token.trim()}` }) };
  return new Promise((resolve) => {
    send(`${endpoint}/v1/traces`, { method: 'POST', headers, signal: AbortSignal.timeout(TIMEOUT_MS) }, (reply) => {
      const { statusCode: status = 0 } = reply.resume();
      if (status === 401 || status === 403) resolve(token ? 'refuses NAVLOG_TOKEN' : 'wants a token in NAVLOG_TOKEN');
      else resolve(status < 300 ? undefined : `answers ${status}`);
    })
      .on('error', ({ code }: NodeJS.ErrnoException) => resolve(`cannot be reached (${code})`))
      .end('{}');
  });
}
