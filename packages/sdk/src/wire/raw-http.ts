import type { Readable, Transform } from 'node:stream';

/** As Node and undici give them: by name, as pairs, or as one flat list of names and values. */
export type RawHeaders = Record<string, unknown> | Iterable<unknown> | null | undefined;

const NO_BODY = [204, 205, 304];

function headerPairs(raw: RawHeaders): Array<[name: string, value: string]> {
  const items: unknown[] = raw && Symbol.iterator in raw ? [...raw] : Object.entries(raw ?? {});
  const pairs = Array.isArray(items[0])
    ? (items as unknown[][])
    : items.flatMap((name, at) => (at % 2 ? [] : [[name, items[at + 1]]]));
  return pairs.flatMap(([name, values]) =>
    [values ?? []].flat().map((value): [string, string] => [`${name}`, `${value}`]),
  );
}

export function headerIn(raw: RawHeaders, wanted: string): string | undefined {
  return headerPairs(raw).find(([name]) => name.toLowerCase() === wanted)?.[1];
}

/** A flat list, for a request with this body. */
export function headersFor(raw: RawHeaders, body: Uint8Array): string[] {
  const kept = headerPairs(raw).filter(([name]) => !/^(content-length|transfer-encoding)$/i.test(name));
  return [...kept.flat(), ...(body.length > 0 ? ['content-length', `${body.length}`] : [])];
}

/** Below `fetch`, a reply is still compressed. */
export function toResponse(
  status: number,
  statusText: string | undefined,
  raw: RawHeaders,
  source: Readable,
): Response {
  const headers = new Headers(headerPairs(raw).filter(([name]) => !name.startsWith(':')));
  const decoder = decoderOf(headers.get('content-encoding'));
  if (decoder) for (const name of ['content-encoding', 'content-length']) headers.delete(name);
  const body = decoder ? process.getBuiltinModule('node:stream').pipeline(source, decoder, () => {}) : source;
  return new Response(NO_BODY.includes(status) ? null : toWebStream(body), { status, statusText, headers });
}

export function toWebStream(source: Readable): ReadableStream<Uint8Array> {
  // The reader gets the error. Until there is one, it must not count as uncaught.
  const chunks = source.on('error', () => {})[Symbol.asyncIterator]();
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const { done, value } = await chunks.next();
    if (done) controller.close();
    else controller.enqueue(value);
  }
  return new ReadableStream({ pull, cancel: () => void source.destroy() });
}

export function decoderOf(encoding: string | null): Transform | undefined {
  const zlib = process.getBuiltinModule('node:zlib');
  const name = encoding?.trim().toLowerCase() ?? '';
  if (/^((x-)?gzip|deflate)$/.test(name)) return zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH });
  if (name === 'br') return zlib.createBrotliDecompress();
  return name === 'zstd' ? zlib.createZstdDecompress() : undefined;
}
