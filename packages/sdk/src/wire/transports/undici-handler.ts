/** The receiving end of a request in undici, which has one set of methods up to version 6 and another from 8. */
export interface Handler {
  onConnect?(abort: (reason?: unknown) => void): void;
  onHeaders?(status: number, headers: Buffer[], resume: () => void, statusText: string): boolean;
  onData?(chunk: Buffer): boolean;
  onComplete?(trailers: Buffer[]): void;
  onError?(error: unknown): void;

  onRequestStart?(controller: object, context: unknown): void;
  onResponseStart?(
    controller: object,
    status: number,
    headers: Record<string, string | string[]>,
    statusText: string,
  ): void;
  onResponseData?(controller: object, chunk: Buffer): void;
  onResponseEnd?(controller: object, trailers: object): void;
  onResponseError?(controller: object, error: unknown): void;
}

/** Gives a handler the response that `respond` makes, as a connection would: at the handler's pace, until it aborts. */
export async function answerHandler(
  handler: Handler,
  respond: (signal: AbortSignal) => Promise<Response>,
): Promise<void> {
  const aborter = new AbortController();
  const { signal } = aborter;
  const isOld = !handler.onRequestStart;
  let resumed: PromiseWithResolvers<void> | undefined;
  const controller = {
    rawHeaders: [] as Buffer[],
    get aborted(): boolean {
      return signal.aborted;
    },
    get paused(): boolean {
      return resumed !== undefined;
    },
    abort(reason?: unknown): void {
      aborter.abort(reason);
      controller.resume();
    },
    pause(): void {
      resumed ??= Promise.withResolvers();
    },
    resume(): void {
      resumed?.resolve();
      resumed = undefined;
    },
  };

  try {
    if (isOld) handler.onConnect?.(controller.abort);
    else handler.onRequestStart?.(controller, {});
    const { status, statusText, headers, body } = await respond(signal);
    signal.throwIfAborted();
    controller.rawHeaders = [...headers].flat().map((text) => Buffer.from(text, 'latin1'));
    if (!isOld) handler.onResponseStart?.(controller, status, Object.fromEntries(headers), statusText);
    else if (handler.onHeaders?.(status, controller.rawHeaders, controller.resume, statusText) === false)
      controller.pause();
    for await (const bytes of body ?? []) {
      await resumed?.promise;
      signal.throwIfAborted();
      const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      if (!isOld) handler.onResponseData?.(controller, chunk);
      else if (handler.onData?.(chunk) === false) controller.pause();
    }
    if (isOld) handler.onComplete?.([]);
    else handler.onResponseEnd?.(controller, {});
  } catch (error) {
    const cause = signal.aborted ? signal.reason : error;
    if (isOld) handler.onError?.(cause);
    else handler.onResponseError?.(controller, cause);
  }
}
