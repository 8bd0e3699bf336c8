import type { ClientRequest } from '../record/turns/frame.ts';
import type { OpenTurn } from '../record/turns/open-turn.ts';
import type { ByteLog } from '../support/byte-log.ts';

/** How long a wait outlives its caller. Clients retry within seconds. */
const RETRY_GRACE_MS = 30_000;

/** A reply that the provider has finished, and whose end waits for a verdict. */
export interface HeldReply {
  key(): string;
  /** What the caller had been given before the wait. */
  sent: ByteLog;
  rest: Promise<Uint8Array>;
  wrap(body: Uint8Array): Response;
  /** The retry may come from another turn, which is then the one that runs the calls. */
  moveTo?: ((turn: OpenTurn) => void) | undefined;
  /** Withdraws the request for approval. */
  withdraw(): void;
}

/** Only replies whose caller has left. Two callers who wait at once never share one, as each would run its calls. */
const left = new Map<string, Map<HeldReply, NodeJS.Timeout>>();

/** The end of the reply. If the caller stops waiting, this rejects and the reply is kept for the caller's retry. */
export function awaitRest(
  held: HeldReply,
  signal: AbortSignal,
  client: ClientRequest | undefined,
): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const leave = (): void => {
      const key = held.key();
      const giveUp = (): void => void (forget(key, held) && held.withdraw());
      left.set(key, (left.get(key) ?? new Map()).set(held, setTimeout(giveUp, RETRY_GRACE_MS).unref()));
      if (client) Object.assign(client, { isHeld: true, giveUp });
      // A hooked client never retries a stream that has begun.
      if (client && !client.owner) giveUp();
      reject(signal.reason);
    };
    held.rest.then(resolve, reject).finally(() => signal.removeEventListener('abort', leave));
    if (signal.aborted) leave();
    else signal.addEventListener('abort', leave, { once: true });
  });
}

/** The reply that an earlier try at the same request left behind. */
export function takeHeldReply(keyOf: () => string): HeldReply | undefined {
  if (left.size === 0) return undefined;
  const key = keyOf();
  const [held] = left.get(key)?.keys() ?? [];
  return held && forget(key, held) ? held : undefined;
}

/** For a process that is ending, which no retry can reach. Resolves once each wait has ended. */
export async function withdrawHeldReplies(): Promise<void> {
  const all = [...left].flatMap(([key, replies]) => [...replies.keys()].filter((held) => forget(key, held)));
  for (const held of all) held.withdraw();
  await Promise.allSettled(all.map(({ rest }) => rest));
}

function forget(key: string, held: HeldReply): boolean {
  const replies = left.get(key);
  clearTimeout(replies?.get(held));
  const wasKept = replies?.delete(held) === true;
  if (replies?.size === 0) left.delete(key);
  return wasKept;
}
