// A stored trace may stand for far more text than it holds, since its calls share their history. These go through one
// without writing all of that out at once.

import { shareAttributes } from './history/fold-attributes.ts';
import { foldedOf } from './history/lazy-attributes.ts';
import { TextPool } from './history/text-pool.ts';
import { messagesIn, type TextTree } from './history/text-tree.ts';
import type { AttributeValue, LogRecord, Span, TraceRecord } from './records.ts';

type Holder = Pick<Span, 'attributes'>;

function* textsIn(value: AttributeValue): Generator<string> {
  if (value === null) return;
  if (typeof value !== 'object') yield String(value);
  else if (Array.isArray(value)) for (const item of value) yield* textsIn(item);
  else {
    for (const [key, item] of Object.entries(value)) {
      yield key;
      yield* textsIn(item);
    }
  }
}

/** Every name, key and value of a trace. A history comes in pieces, cut between messages, and without its repeats. */
export function* textsOf(
  { spans, logs }: TraceRecord,
  { histories = true, seen = new Set<TextTree>() } = {},
): Generator<string> {
  function* textsUnder({ attributes }: Holder): Generator<string> {
    const { rest = attributes, folds = [] } = foldedOf(attributes) ?? {};
    yield* textsIn(rest);
    if (histories) for (const { tree } of folds) yield* messagesIn(tree, 'start', seen);
  }
  for (const span of spans) {
    yield* textsIn([span.name, span.statusMessage, span.events.map(({ name }) => name)]);
    for (const holder of [span, ...span.events, ...span.links]) yield* textsUnder(holder);
  }
  for (const log of logs) {
    yield* textsIn([log.eventName, log.body]);
    yield* textsUnder(log);
  }
  for (const origin of new Set([...spans, ...logs].map((record) => record.origin)))
    yield* textsIn([origin.resource, origin.scopeAttributes]);
}

/** Changes a trace's spans and logs in place, one at a time. A callback must not keep what it is given. */
export function rewriteRecords(
  { spans, logs }: TraceRecord,
  change: { span(span: Span): unknown; log(log: LogRecord): unknown },
): void {
  const pool = new TextPool();
  function writtenOut(holders: Holder[], work: () => unknown): void {
    const lazy = holders.filter(({ attributes }) => foldedOf(attributes));
    for (const holder of lazy) holder.attributes = { ...holder.attributes };
    work();
    for (const holder of lazy) holder.attributes = shareAttributes(holder.attributes, pool);
  }
  for (const span of spans) writtenOut([span, ...span.events], () => change.span(span));
  for (const log of logs) writtenOut([log], () => change.log(log));
}
