import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { safely } from '../warn.ts';
import { copySpan } from './copy-span.ts';

export interface LazySpan extends ReadableSpan {
  /** An attribute that is written each time the span is sent, and the memory that it holds on to meanwhile. */
  unwritten?: { key: string; bytes: number; write(): string | undefined } | undefined;
}

/** The span with all its attributes. The text is not kept, since a span that is still open would hold it for minutes. */
export function writeOut(span: LazySpan): ReadableSpan {
  const { attributes, unwritten } = span;
  const text = unwritten && safely('a step', unwritten.write);
  return text ? copySpan(span, { attributes: { ...attributes, [unwritten.key]: text } }) : span;
}
