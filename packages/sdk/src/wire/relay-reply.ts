import { join } from '../protocols/event-splitter.ts';
import type { Protocol } from '../protocols/protocol.ts';
import { type Holds, ReplyReader } from '../protocols/reply-reader.ts';
import { currentFrame } from '../record/turns/frame.ts';
import { IdleWatch } from '../record/turns/idle-watch.ts';
import { within } from '../support/timers.ts';
import { safely } from '../warn.ts';
import { awaitRest, type HeldReply } from './held-replies.ts';
import { toWebStream } from './raw-http.ts';

/** OkHttp gives up after 10 seconds of silence. */
const KEEP_ALIVE_MS = 5_000;
/** How long a finished reply waits for its usage and its last event, which some servers never send. */
const END_PATIENCE_MS = 1_000;

/** The side of a model call that records and judges its reply. Of the three endings, more than one may be called. */
export interface ReplyListener {
  holds: Holds | undefined;
  moveTo?: HeldReply['moveTo'];
  onFirstToken(): void;
  /** Gives the bytes that end the reply. `unwanted` aborts when nobody waits for them any longer. */
  onWhole(reader: ReplyReader, unwanted: AbortSignal): Promise<Uint8Array>;
  /** The caller stopped reading. */
  onLeft(reader: ReplyReader, atMs?: number): void;
  onBroken(reader: ReplyReader, error: unknown): void;
}

export interface Caller {
  protocol: Protocol;
  streams: boolean;
  signal: AbortSignal | null | undefined;
  /** Its signal tells when it has gone, so a caller that is silent is only slow. */
  isConnected: boolean;
  requestKey(): string;
}

/** Passes a successful reply on to its caller, as fast as the caller reads and as far as the listener lets it. */
export async function relayReply(upstream: Response, caller: Caller, listener: ReplyListener): Promise<Response> {
  const { protocol, streams, signal } = caller;
  const { client } = currentFrame();
  const reader = new ReplyReader(protocol, listener.holds);
  const { body } = upstream;
  if (body === undefined) {
    // A test's stand-in for a response, which only its own caller can read.
    listener.onLeft(reader);
    if (listener.holds) throw new TypeError('This fetch gave no Response, so the policy could not judge the reply.');
    return upstream;
  }
  // The body that node-fetch gives is a stream of Node's.
  const source = body && ('getReader' in body ? body : toWebStream(body)).getReader();
  let phase: 'reading' | 'judging' | 'released' | 'over' = 'reading';
  let reading: Promise<ReadableStreamReadResult<Uint8Array>> | undefined;
  let isDrained = false;
  let cancelled: AbortController | undefined;

  async function read(): Promise<Uint8Array> {
    reading ??= source?.read();
    if (reading && reader.isEnding) {
      const isLate = await within(
        END_PATIENCE_MS,
        reading.then(() => false),
        () => true,
      );
      if (isLate) return reader.close();
    }
    const { value } = (await reading) ?? {};
    reading = undefined;
    const hadContent = reader.hasContent;
    isDrained = !value;
    const passed = value ? reader.push(value) : reader.close();
    if (reader.hasContent && !hadContent) listener.onFirstToken();
    return passed;
  }

  async function judge(): Promise<Uint8Array> {
    signal?.throwIfAborted();
    phase = 'judging';
    const unwanted = new AbortController();
    const rest = listener.onWhole(reader, unwanted.signal);
    const wrap = (body: Uint8Array): Response => like(upstream, body, true);
    const held = {
      key: caller.requestKey,
      sent: reader.sent,
      rest,
      wrap,
      moveTo: listener.moveTo,
      withdraw: () => unwanted.abort(),
    };
    cancelled = streams && listener.holds ? new AbortController() : undefined;
    const signals = [signal ?? [], cancelled?.signal ?? []].flat();
    const [only] = signals;
    const bytes = await (only && listener.holds
      ? awaitRest(held, signals.length > 1 ? AbortSignal.any(signals) : only, client)
      : rest);
    phase = reader.isReleased ? 'released' : 'over';
    return bytes;
  }

  /** Empty when the bytes that came are held, and undefined at the end. */
  async function next(): Promise<Uint8Array | undefined> {
    try {
      if (phase === 'reading' && reader.isWhole) return await judge();
      if (phase !== 'over' && !isDrained) return await read();
      if (!isDrained) source?.cancel().catch(() => {});
      return undefined;
    } catch (error) {
      source?.cancel(error).catch(() => {});
      // The caller has had the whole reply.
      if (phase === 'released') return undefined;
      if (phase === 'reading')
        safely('a reply', () =>
          streams && signal?.aborted ? listener.onLeft(reader) : listener.onBroken(reader, error),
        );
      throw error;
    }
  }

  if (!streams) {
    const chunks: Uint8Array[] = [];
    for (let bytes = await next(); bytes; bytes = await next()) if (bytes.length > 0) chunks.push(bytes);
    return like(upstream, join(chunks), !reader.isReleased);
  }

  const leave = (atMs?: number): void => {
    if (phase === 'reading') safely('a reply', () => listener.onLeft(reader, atMs));
  };
  const unread = caller.isConnected ? undefined : new IdleWatch(leave);
  const onAbort = (): void => stop(true);
  const stop = (isLeft: boolean): void => {
    unread?.stop();
    signal?.removeEventListener('abort', onAbort);
    if (isLeft) leave();
  };
  signal?.addEventListener('abort', onAbort, { once: true });
  unread?.idle();

  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    unread?.busy();
    let isHolding = false;
    const ping = (): void => {
      if (reader.isEventStream && (phase === 'judging' || isHolding))
        safely('a stream', () => controller.enqueue(Buffer.from(protocol.keepAlive ?? ': keep-alive\n\n')));
      isHolding = false;
    };
    const pings = listener.holds ? setInterval(ping, KEEP_ALIVE_MS).unref() : undefined;
    try {
      let bytes = await next();
      for (; bytes?.length === 0; bytes = await next()) isHolding = true;
      if (bytes) controller.enqueue(bytes);
      else controller.close();
      if (bytes && phase === 'reading') unread?.idle();
      else stop(false);
    } catch (error) {
      stop(false);
      throw error;
    } finally {
      clearInterval(pings);
    }
  }
  const cancel = (reason: unknown): Promise<void> | undefined => {
    stop(true);
    if (phase === 'reading') phase = 'over';
    cancelled?.abort(reason);
    return source?.cancel(reason).catch(() => {});
  };
  return like(upstream, new ReadableStream({ pull, cancel }, { highWaterMark: 0 }), listener.holds !== undefined);
}

/** A response that differs from the provider's only in its body. */
export function like(upstream: Response, body: Uint8Array | ReadableStream | string, mayDiffer: boolean): Response {
  const { status, statusText, url, redirected, type } = upstream;
  const response = new Response(upstream.body && (body as BodyInit), { status, statusText, headers: upstream.headers });
  if (mayDiffer) response.headers.delete('content-length');
  return Object.defineProperties(response, {
    url: { value: url },
    redirected: { value: redirected },
    type: { value: type },
  });
}
