import { decodeExport } from '../../packages/collector/src/pipeline/otlp/decode.ts';
import { mergeRecords } from '../../packages/collector/src/pipeline/otlp/merge-records.ts';
import { testRedactor } from '../fixtures/redaction/testing.ts';
import { CAPTURES } from './captures.ts';

/** The traces of one capture, as they are stored at a level of redaction. */
export function capturedTraces(name: string, level = 'standard') {
  const { requests, expected } = CAPTURES.find((capture) => capture.name === name);
  const redactor = testRedactor({ level });
  const batches = requests.map(({ signal, encoding, body }) => decodeExport(signal, encoding, body));
  const spans = batches.flatMap((batch) => batch.spans).map(redactor.span);
  const logs = batches.flatMap((batch) => batch.logs).map(redactor.log);
  return expected.traceIds.map((id) => {
    const isOwn = ({ traceId }) => traceId === id;
    return mergeRecords(id, [{ spans: spans.filter(isOwn), logs: logs.filter(isOwn) }]);
  });
}

/** The turn of a built trace, once it has been stored with no content. */
export function withoutContent(builder) {
  const redactor = testRedactor({ level: 'no_content' });
  builder.spans = builder.spans.map(redactor.span);
  builder.logs = builder.logs.map(redactor.log);
  return builder.turn();
}
