import { actorOf, recordAudit } from '../../host/audit.ts';
import type { ExportRequest, Outcome } from '../../host/ingest-requests.ts';
import { languageOf } from '../../host/language.ts';
import { listKeys } from '../../host/listed-keys.ts';
import { createRouter, json, streamsBody, teamRoute } from '../../host/router.ts';
import type { Ingest, ServingHost } from '../../host/serving-host.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { decompress } from '../../pipeline/otlp/decompress.ts';
import { OtlpError } from '../../pipeline/otlp/otlp-error.ts';
import { importResultSchema } from './api.ts';
import { importFile } from './import-file.ts';
import { inChinese } from './in-chinese.ts';
import { whyNoSession } from './no-session.ts';

const MAX_UPLOAD_BYTES = 2 ** 30;

const TOO_LARGE = say(
  `An upload may be ${MAX_UPLOAD_BYTES / 2 ** 30} GiB after decompression. Use "navlog import" instead.`,
  `上传的文件解压后最大为 ${MAX_UPLOAD_BYTES / 2 ** 30} GiB。请改用“navlog import”。`,
);
const PARTLY_STORED = say(
  'The collector could store only part of the file. Import it again.',
  '收集器只保存了文件的一部分，请重新导入。',
);

const tooLarge = (): UserError => new UserError(TOO_LARGE, { status: 413 });

/** The importer's own refusals are in English, like its problems. */
function translated(error: unknown): never {
  throw error instanceof UserError && error.status === 400
    ? new UserError(say(error.message, inChinese(error.message)))
    : error;
}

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
    throw new UserError(PARTLY_STORED, { status: 503 });
  }
}

export function transferRoutes(host: ServingHost) {
  const { db, ingest } = host;
  return createRouter().openapi(
    teamRoute('post', '/import', ['admin', 'ingest'], {
      summary: 'Import a file, sent as the body, of any kind that "navlog import" reads',
      middleware: [streamsBody],
      responses: { 200: json(importResultSchema) },
    }),
    async (c) => {
      if (Number(c.req.header('content-length')) > MAX_UPLOAD_BYTES) throw tooLarge();
      const { caller, reach } = c.var;
      const body = c.env.incoming.iterator();
      const result = await importFile(
        limited(decompress(body)),
        (requests) => Promise.all(requests.map((request) => enqueue(ingest, { ...request, reach }))),
        {
          // A trusted export names its writers' limits, and redaction keys for the whole store.
          isTrusted: caller?.role === 'admin' && !reach,
          onKeys: (keys) => listKeys(db, keys),
          whyNoSession: (traceIds) => whyNoSession(host, traceIds),
        },
      ).catch(translated);
      const details = { spans: result.spans, logs: result.logs };
      await db.write((trx) => recordAudit(trx, { actor: actorOf(caller), action: 'import.otlp', details }));
      return c.json(languageOf(c) === 'zh' ? { ...result, problems: result.problems.map(inChinese) } : result);
    },
  );
}
