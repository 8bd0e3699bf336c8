import { type ClientRequest, currentFrame, inFrame } from '../record/turns/frame.ts';
import { currentRuntime } from '../record/turns/runtime.ts';
import { patch } from '../support/patch.ts';
import { watchFetch } from '../wire/transports/fetch.ts';

interface Client {
  fetch?: typeof fetch;
}

interface Options {
  signal?: AbortSignal | null;
}

/**
 * The wire records and guards the calls of OpenAI's and Anthropic's clients. This adds what it cannot: a refusal is
 * thrown as `BlockedError`, a wait for approval outlasts the client's timeout, and a `fetch` of the client's own is seen.
 */
export function hookModelClient(prototype: object | undefined): void {
  patch<Client, [Options | Promise<Options>, retriesLeft?: number | null], Promise<unknown>>(
    prototype,
    'makeRequest',
    (makeRequest) => {
      return async function (...args) {
        const frame = currentFrame();
        // The client calls this again for each of its own retries.
        if (!currentRuntime() || frame.client?.owner === this) return makeRequest.apply(this, args);
        if (this.fetch) this.fetch = watchFetch(this.fetch);
        for (;;) {
          const client: ClientRequest = { owner: this };
          try {
            const result = await inFrame({ ...frame, client }, () => makeRequest.apply(this, args));
            if (client.refusal === undefined) return result;
          } catch (error) {
            if (client.isHeld && !(await args[0]).signal?.aborted) continue;
            client.giveUp?.();
            if (client.refusal === undefined) throw error;
          } finally {
            client.owner = undefined;
          }
          throw client.refusal;
        }
      };
    },
  );
}
