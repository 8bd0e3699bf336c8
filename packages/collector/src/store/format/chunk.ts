// The stored form of some records of one trace: compressed JSON. Released formats must stay readable.

import { foldAttributes } from '../../model/history/fold-attributes.ts';
import { type Fold, LAZY_CHARS, unfoldAttributes } from '../../model/history/lazy-attributes.ts';
import { TextPool } from '../../model/history/text-pool.ts';
import type { Branch } from '../../model/history/text-tree.ts';
import type {
  Attributes,
  AttributeValue,
  LogRecord,
  Origin,
  Span,
  SpanLink,
  TraceRecord,
} from '../../model/records.ts';
import type { Block, BlockReader } from './blocks.ts';
import { compress, decompress } from './compression.ts';
import { prefixJoiner } from './format-1.ts';
import { readTreeTable, type StoredNode, TreeTable } from './tree-table.ts';

type StoredFolds = [key: string, form: Fold['form'], place: number][];

type StoredEvent = [name: string, timeNs: string, attributes: Attributes, folds?: StoredFolds];

type StoredSpan = [
  spanId: string,
  parentSpanId: string | null,
  name: string,
  kind: number,
  startNs: string,
  durationNs: string,
  attributes: Attributes,
  folds: StoredFolds,
  events: StoredEvent[],
  links: SpanLink[],
  statusCode: number,
  statusMessage: string,
  origin: number,
  arrivedMs?: number | null,
  disputed?: 0 | 1,
];

type StoredLog = [
  spanId: string | null,
  timeNs: string,
  eventName: string,
  severity: number,
  body: AttributeValue,
  attributes: Attributes,
  folds: StoredFolds,
  origin: number,
];

interface StoredChunk {
  /** In format 1, prefixes stand in the place of folds. */
  format: 1 | 2;
  trees?: StoredNode[];
  origins: Origin[];
  spans: StoredSpan[];
  logs: StoredLog[];
}

export interface Chunk {
  body: Uint8Array;
  blocks: Block[];
  weight: number;
  /** The part of its weight that is in blocks. */
  blockWeight: number;
}

/** Handling a record costs about as much as this many bytes of text. */
const RECORD_WEIGHT = 1000;
const HURRIED_SHORT_CHARS = 8000;
const MAX_POOL_WEIGHT = 8 * 2 ** 20;

/** Kept between chunks, since an agent's next request repeats most of this one. */
let pool = new TextPool();

/** `json` is what `body` holds, for finding markers without walking every value. */
export function packChunk({ spans, logs }: TraceRecord, isHurried = false): Chunk & { json: string } {
  const origins = new Map<Origin, number>();
  const table = new TreeTable();
  let shortChars = 0;
  if (pool.weight > MAX_POOL_WEIGHT) pool = new TextPool();
  pool.shortChars = isHurried ? HURRIED_SHORT_CHARS : 0;
  const fold = (attributes: Attributes): [Attributes, StoredFolds] => {
    const { rest, folds } = foldAttributes(attributes, pool);
    for (const { tree } of folds) if (tree.length < LAZY_CHARS) shortChars += tree.length;
    return [rest, folds.map(({ key, form, tree }) => [key, form, table.add(tree)])];
  };
  const originIndex = (origin: Origin): number => {
    if (!origins.has(origin)) origins.set(origin, origins.size);
    return origins.get(origin) as number;
  };

  const storedSpans = spans.map(
    (span): StoredSpan => [
      span.spanId,
      span.parentSpanId,
      span.name,
      span.kind,
      String(span.startNs),
      String(span.endNs - span.startNs),
      ...fold(span.attributes),
      span.events.map((event): StoredEvent => [event.name, String(event.timeNs), ...fold(event.attributes)]),
      span.links,
      span.statusCode,
      span.statusMessage,
      originIndex(span.origin),
      span.arrivedMs ?? null,
      span.disputed ? 1 : 0,
    ],
  );
  const storedLogs = logs.map(
    (log): StoredLog => [
      log.spanId,
      String(log.timeNs),
      log.eventName,
      log.severity,
      log.body,
      ...fold(log.attributes),
      originIndex(log.origin),
    ],
  );
  const { nodes: trees, blocks, blockChars: blockWeight } = table;
  const stored: StoredChunk = { format: 2, origins: [...origins.keys()], spans: storedSpans, logs: storedLogs, trees };
  const json = JSON.stringify(stored);
  const weight = json.length + blockWeight + shortChars + RECORD_WEIGHT * (spans.length + logs.length);
  const markers = blocks.flatMap((block) => block.markers).join('');
  return { body: compress(json, isHurried), blocks, json: json + markers, weight, blockWeight };
}

function unfolder(
  { format, trees = [] }: StoredChunk,
  reader: BlockReader,
): (rest: Attributes, folds: StoredFolds) => Attributes {
  if (format === 1) return prefixJoiner(reader) as never;
  const table = readTreeTable(trees, reader);
  return (rest, folds) =>
    unfoldAttributes({ rest, folds: folds.map(([key, form, place]) => ({ key, form, tree: table[place] as Branch })) });
}

export function unpackChunk(traceId: string, body: Uint8Array, reader: BlockReader, maxBytes?: number): TraceRecord {
  const json = decompress(body, maxBytes);
  const stored: StoredChunk = JSON.parse(json);
  reader.unpacked.chars += json.length;
  reader.unpacked.records += stored.spans.length + stored.logs.length;
  const unfold = unfolder(stored, reader);
  const spans = stored.spans.map((span): Span => {
    const [spanId, parentSpanId, name, kind, start, duration, attributes, folds, events, links] = span;
    const startNs = BigInt(start);
    return {
      traceId,
      spanId,
      parentSpanId,
      name,
      kind,
      startNs,
      endNs: startNs + BigInt(duration),
      attributes: unfold(attributes, folds),
      events: events.map(([name, time, rest, folds]) => ({
        name,
        timeNs: BigInt(time),
        attributes: folds ? unfold(rest, folds) : rest,
      })),
      links,
      statusCode: span[10],
      statusMessage: span[11],
      origin: stored.origins[span[12]] as Origin,
      ...(span[13] != null && { arrivedMs: span[13] }),
      ...(span[14] === 1 && { disputed: true }),
    };
  });
  const logs = stored.logs.map(
    ([spanId, time, eventName, severity, logBody, attributes, folds, origin]): LogRecord => ({
      traceId,
      spanId,
      timeNs: BigInt(time),
      eventName,
      severity,
      body: logBody,
      attributes: unfold(attributes, folds),
      origin: stored.origins[origin] as Origin,
    }),
  );
  return { traceId, spans, logs };
}
