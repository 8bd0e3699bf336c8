import { z } from 'zod';
import { warnOnce } from '../warn.ts';
import type { CollectorClient, CollectorError, CollectorRequest } from './collector-client.ts';

const MAX_WAITING = 1000;
const RETRY_MS = 5_000;

/** Sends, in the background, what no call waits for. It keeps trying while the collector is away. */
export class Outbox {
  readonly #client: CollectorClient;
  readonly #waiting: { topic: string; request: CollectorRequest }[] = [];
  readonly #stopSendingAtExit: () => void;
  #sending: Promise<void> | undefined;
  #retry: NodeJS.Timeout | undefined;

  constructor(client: CollectorClient) {
    this.#client = client;
    const waiting = (): CollectorRequest[] => this.#waiting.map(({ request }) => request);
    this.#stopSendingAtExit = client.sendAtExit('the policy, sampled reviews or withdrawals', waiting);
  }

  add(topic: string, request: CollectorRequest): void {
    if (this.#waiting.length >= MAX_WAITING) {
      warnOnce('outbox', `Could not send ${topic}: too many wait for the collector.`);
      return;
    }
    this.#waiting.push({ topic, request });
    if (!this.#retry) void this.flush();
  }

  flush(): Promise<void> {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = undefined;
      if (this.#waiting.length > 0) this.#retry = setTimeout(() => this.flush(), RETRY_MS).unref();
    });
    return this.#sending;
  }

  close(): void {
    clearTimeout(this.#retry);
    this.#waiting.length = 0;
    this.#stopSendingAtExit();
  }

  async #sendAll(): Promise<void> {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      try {
        await this.#client.send(next.request, z.object({}));
      } catch (error) {
        const { transient, message } = error as CollectorError;
        if (transient) return;
        warnOnce(next.topic, `Could not send ${next.topic}: ${message}.`);
      }
      this.#waiting.shift();
    }
  }
}
