import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { sendAtExit } from '../export/at-exit.ts';
import { httpModuleFor } from '../export/http-module.ts';
import { untraced } from '../export/untraced.ts';
import { parseJson } from '../protocols/json.ts';
import { warnOnce } from '../warn.ts';

const ANSWER_TIMEOUT_MS = 5_000;
const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 2_000;

export interface CollectorRequest {
  method: 'GET' | 'PUT' | 'POST';
  path: string;
  body?: unknown;
  /** How long to go on retrying after the first failure. By default there is one attempt. */
  patienceMs?: number;
  timeoutMs?: number;
  /** How long all attempts together may take. */
  deadlineMs?: number;
  signal?: AbortSignal | undefined;
}

export class CollectorError extends Error {
  /** The same request may succeed later. */
  readonly transient: boolean;

  constructor(message: string, transient: boolean) {
    super(message);
    this.transient = transient;
  }
}

/** It names the token's role or limit, and no content. */
const messageIn = (text: string): string => String(Object(parseJson(text)).message ?? 403).slice(0, 500);

/** Speaks the agent routes of `policy/protocol.ts`. */
export class CollectorClient {
  readonly #endpoint: string;
  readonly #headers: Record<string, string>;

  constructor(endpoint: string, token: string | undefined) {
    this.#endpoint = endpoint;
    this.#headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  }

  /** Rejects with `CollectorError`, or with the signal's reason. */
  async send<Answer>(request: CollectorRequest, schema: z.ZodType<Answer>): Promise<Answer> {
    const { timeoutMs = ANSWER_TIMEOUT_MS, deadlineMs = Infinity } = request;
    const endMs = performance.now() + deadlineMs;
    let giveUpAtMs: number | undefined;
    for (let delayMs = FIRST_RETRY_MS; ; delayMs = Math.min(delayMs * 2, MAX_RETRY_MS)) {
      const limitMs = Math.min(timeoutMs, endMs - performance.now());
      const result = await untraced(() => this.#attempt(request, schema, limitMs));
      if (!(result instanceof CollectorError)) return result;
      request.signal?.throwIfAborted();
      giveUpAtMs ??= Math.min(performance.now() + (request.patienceMs ?? 0), endMs);
      if (!result.transient || performance.now() + delayMs > giveUpAtMs) throw result;
      await sleep(delayMs);
    }
  }

  /** Sends the requests that still wait when the process ends, until the returned function is called. With no topic, a loss is no news. */
  sendAtExit(topic: string | undefined, waiting: () => CollectorRequest[]): () => void {
    return sendAtExit({
      take: () =>
        waiting().map(({ method, path, body }) => ({
          request: { url: this.#endpoint + path, method, headers: this.#headers, body: JSON.stringify(body) },
          count: 1,
        })),
      reportLoss(count) {
        if (topic && count > 0) warnOnce(`${topic} at exit`, `Could not send ${topic} before the process ended.`);
      },
    });
  }

  async #attempt<Answer>(
    request: CollectorRequest,
    schema: z.ZodType<Answer>,
    timeoutMs: number,
  ): Promise<Answer | CollectorError> {
    const { method, path, body, signal } = request;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
      const url = new URL(this.#endpoint + path);
      const options = {
        method,
        headers: this.#headers,
        signal: signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal,
      };
      // Not `fetch`: like spans, these go straight to the collector, whatever proxy the application has for its models.
      const response = await new Promise<IncomingMessage>((resolve, reject) =>
        httpModuleFor(url).request(url, options, resolve).on('error', reject).end(JSON.stringify(body)),
      );
      const text = Buffer.concat(await response.toArray()).toString();
      const { statusCode: status = 0 } = response;
      if (status === 403) warnOnce('forbidden', `The collector refused the guard's request: ${messageIn(text)}`);
      if (status >= 300) return new CollectorError(`the collector answered ${status}`, status === 429 || status >= 500);
      return (
        schema.safeParse(JSON.parse(text)).data ??
        new CollectorError("the collector's answer was not understood", false)
      );
    } catch (error) {
      if (error instanceof SyntaxError) return new CollectorError("the collector's answer was not JSON", false);
      return new CollectorError('the collector could not be reached', true);
    } finally {
      clearTimeout(timer);
    }
  }
}
