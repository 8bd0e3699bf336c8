import { z } from 'zod';
import { AGENT_ROUTES, MAX_RELEASES, type Release } from '../policy/protocol.ts';
import { warnOnce } from '../warn.ts';
import type { CollectorClient, CollectorError, CollectorRequest } from './collector-client.ts';

const MAX_WAITING = 1000;
const RETRY_MS = 5_000;
const RELEASES = 'the shares of limits to give back';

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
    this.#stopSendingAtExit = client.sendAtExit(
      'the policy, sampled reviews, withdrawals or shares of limits',
      waiting,
    );
  }

  add(topic: string, request: CollectorRequest): void {
    if (this.#waiting.length >= MAX_WAITING) {
      warnOnce('outbox', `Could not send ${topic}: too many wait for the collector.`);
      return;
    }
    this.#waiting.push({ topic, request });
    if (!this.#retry) void this.flush();
  }

  /** Gives back the shares of a call. Those of a long outage go a thousand to a request. */
  release(id: string): void {
    // The first in line may be on its way.
    const last = this.#releases(1).at(-1);
    if (last && last.ids.length < MAX_RELEASES) last.ids.push(id);
    else this.add(RELEASES, { method: 'POST', path: AGENT_ROUTES.release, body: { ids: [id] } });
  }

  /** The oldest calls whose shares the collector may not have got back yet. */
  get unreleased(): string[] {
    const ids = this.#releases(0).flatMap((release) => release.ids);
    return ids.slice(0, MAX_RELEASES);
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
    if (this.unreleased.length > 0) warnOnce(RELEASES, `Could not send ${RELEASES} before the shutdown.`);
    this.#waiting.length = 0;
    this.#stopSendingAtExit();
  }

  #releases(from: number): Release[] {
    return this.#waiting
      .slice(from)
      .flatMap(({ topic, request }) => (topic === RELEASES ? (request.body as Release) : []));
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
