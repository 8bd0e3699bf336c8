import { createPriceBook } from '@navlog/sdk/pricing';
import { expect, onTestFinished } from 'vitest';
import { decodeExport } from '../../packages/collector/src/pipeline/otlp/decode.ts';
import { mergeRecords } from '../../packages/collector/src/pipeline/otlp/merge-records.ts';
import { createRedactor } from '../../packages/collector/src/pipeline/redact/redactor.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { sqlTraceStore } from '../../packages/collector/src/store/sql/sql-trace-store.ts';
import { exportRequest } from './otlp.ts';

/** OTLP/JSON spans as a store takes them. */
export function recordsOf(spans: object[]) {
  const decoded = decodeExport('traces', 'json', Buffer.from(exportRequest(spans))).spans;
  return Array.from(
    Map.groupBy(decoded, ({ traceId }) => traceId),
    ([traceId, own]) => mergeRecords(traceId, [{ spans: own, logs: [] }]),
  );
}

/** The SQL store with no collector around it. It is closed when the test ends. */
export async function openSqlStore(location: string) {
  const db = await openDatabase(location);
  onTestFinished(() => db.close());
  const redactor = createRedactor({ key: Buffer.from('a key for tests'), config: readConfig(undefined).redaction });
  const onFault = (error) => expect.unreachable(String(error));
  return { db, traces: sqlTraceStore(db, { prices: createPriceBook(), redactor, onFault }) };
}
