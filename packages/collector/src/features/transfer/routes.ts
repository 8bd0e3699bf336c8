import { HTTPException } from 'hono/http-exception';
import { actorOf, recordAudit } from '../../host/audit.ts';
import type { ExportRequest, Outcome } from '../../host/ingest-requests.ts';
import { listKeys } from '../../host/listed-keys.ts';
import { createRouter, json, route, streamsBody } from '../../host/router.ts';
import type { Ingest, ServingHost } from '../../host/serving-host.ts';
import { decompress } from '../../pipeline/otlp/decompress.ts';
import { OtlpError } from '../../pipeline/otlp/otlp-error.ts';
import { importResultSchema } from './api.ts';
import { importFile } from './import-file.ts';

const MAX_UPLOAD_BYTES = 2 ** 30;

const tooLarge = (): HTTPException =>
  new HTTPException(413, {
    message: `An upload may be ${MAX_UPLOAD_BYTES / 2 ** 30} GiB after decompression. Use "navlog import" instead.`,
  });

async function* limited(content: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of content) {
    bytes += chunk.length;
    if (bytes > MAX_UPLOAD_BYTES) throw tooLarge();
    yield chunk;
  }
}

/** A bad message spoils only itself, but a collector that cannot store ends the import. */
async function enqueue(ingest: Ingest, request: ExportRequest): Promise<Outcome> {
  try {
    return await ingest.store(async (reserve) => {
      reserve(request.body.length);
      return request;
    });
  } catch (error) {
    if (!(error instanceof OtlpError)) throw error;
    if (error.status !== 503) return { refusal: error.status, message: error.message };
    throw new HTTPException(503, { message: 'The collector could store only part of the file. Import it again.' });
  }
}

export function transferRoutes({ db, ingest }: ServingHost) {
  return createRouter().openapi(
    route('post', '/import', ['admin', 'ingest'], {
      summary: 'Import a file, sent as the body, of any kind that "navlog import" reads',
      middleware: [streamsBody],
      responses: { 200: json(importResultSchema) },
    }),
    async (c) => {
      if (Number(c.req.header('content-length')) > MAX_UPLOAD_BYTES) throw tooLarge();
      const body = c.env.incoming.iterator();
      const result = await importFile(
        limited(decompress(body)),
        (requests) => Promise.all(requests.map((request) => enqueue(ingest, request))),
        { isTrusted: c.var.caller?.role === 'admin', onKeys: (keys) => listKeys(db, keys) },
      );
      const details = { spans: result.spans, logs: result.logs };
      await db.write((trx) => recordAudit(trx, { actor: actorOf(c.var.caller), action: 'import.otlp', details }));
      return c.json(result);
    },
  );
}
