import { type BookmarkNews, type BookmarkReport, bookmarkNewsSchema, bookmarkReportSchema } from '@navlog/sdk/protocol';
import { inTurns } from '../../host/in-turns.ts';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, jsonBody, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { answerByReading, applyReport, hashReport } from './answer-report.ts';
import { requireOwnReport } from './require-own.ts';

/** Other writers wait while a batch is answered. */
const MAX_BATCH_ITEMS = 200;

interface Asked {
  report: BookmarkReport;
  signal: AbortSignal;
}

/** A gateway that has hung up would never learn of the turns that it had won, and nobody would end them. */
const stillWanted = ({ report, signal }: Asked): BookmarkReport =>
  signal.aborted ? { ...report, claims: [] } : report;

export function bookmarkRoutes(host: ServingHost) {
  const { db, key } = host;
  const applyAll = (batch: Asked[]): Promise<BookmarkNews[]> =>
    db.write(async (trx) => {
      const answers: BookmarkNews[] = [];
      for (const asked of batch) answers.push(await applyReport(trx, stillWanted(asked), Date.now()));
      return answers;
    });
  const submit = inTurns(applyAll, {
    weightOf: ({ report: { left, used, claims } }) => 1 + left.length + used.length + claims.length,
    maxWeight: MAX_BATCH_ITEMS,
  });
  return createRouter().openapi(
    teamRoute('post', '/agent/bookmarks', 'ingest', {
      summary: "Leave a gateway's bookmarks of conversations, and claim those of others",
      request: { body: jsonBody(bookmarkReportSchema) },
      responses: { 200: json(bookmarkNewsSchema) },
    }),
    async (c) => {
      const sent = c.req.valid('json');
      const report = hashReport(key, sent);
      await requireOwnReport(limitTo(host, c.var.reach), sent.group, report);
      const read = await answerByReading(db.read, report, Date.now());
      return c.json(read ?? (await submit({ report, signal: c.req.raw.signal })));
    },
  );
}
