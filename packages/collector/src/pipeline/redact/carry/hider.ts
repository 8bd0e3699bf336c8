import { foldedOf } from '../../../model/history/lazy-attributes.ts';
import type { TextTree } from '../../../model/history/text-tree.ts';
import { rewriteRecords, textsOf } from '../../../model/record-texts.ts';
import type { Attributes, AttributeValue, TraceRecord } from '../../../model/records.ts';
import { mergeRecords } from '../../otlp/merge-records.ts';
import type { TextHider } from './text-hider.ts';

/** Hides known values in what is redacted already. */
export interface Hider {
  /** JSON stays JSON. */
  text(redacted: string): string;
  /** Changes the record in place, and says whether it held any. Ids, and the names of agents, tools and models, stay. */
  trace(record: TraceRecord): boolean;
}

export const HIDES_NOTHING: Hider = { text: (redacted) => redacted, trace: () => false };

/** Span names such as `invoke_agent Mia` hold the name of an agent, a tool or a model. */
const NAMES_STRUCTURE = /^(?:invoke_agent|create_agent|execute_tool|chat|verdict) /;

export function createHider(texts: TextHider, isStructural: (key: string) => boolean): Hider {
  let changes = 0;
  /** The turns of a session share their histories. */
  const clean = new Set<TextTree>();

  function text(redacted: string): string {
    const hidden = texts.hide(redacted);
    if (hidden !== redacted) changes++;
    return hidden;
  }

  function value(original: AttributeValue): AttributeValue {
    if (typeof original === 'string') return text(original);
    if (original === null || typeof original === 'boolean') return original;
    const json = JSON.stringify(original);
    const hidden = text(json);
    if (hidden === json) return original;
    try {
      return JSON.parse(hidden);
    } catch {
      return hidden;
    }
  }

  function attributes(all: Attributes): void {
    for (const key of Object.keys(all)) {
      if (isStructural(key)) continue;
      const original = all[key] ?? null;
      const hidden = value(original);
      if (hidden !== original) all[key] = hidden;
    }
  }

  /** Spares writing out the histories of a long turn that holds nothing. */
  function mayHold(record: TraceRecord): boolean {
    if (!record.spans.some((span) => foldedOf(span.attributes))) return true;
    for (const each of textsOf(record, { seen: clean })) {
      if (texts.hide(each) === each) continue;
      clean.clear();
      return true;
    }
    return false;
  }

  function trace(record: TraceRecord): boolean {
    if (!mayHold(record)) return false;
    changes = 0;
    rewriteRecords(record, {
      span(span) {
        const isNamedAfterStructure =
          NAMES_STRUCTURE.test(span.name) ||
          Object.keys(span.attributes).some((key) => span.attributes[key] === span.name && isStructural(key));
        if (!isNamedAfterStructure) span.name = text(span.name);
        span.statusMessage = text(span.statusMessage);
        for (const event of span.events) event.name = text(event.name);
        for (const holder of [span, ...span.events, ...span.links]) attributes(holder.attributes);
      },
      log(log) {
        log.body = value(log.body);
        attributes(log.attributes);
      },
    });
    if (changes === 0) return false;
    // A repeat that came after a value was known differed from the first copy, until now.
    Object.assign(record, mergeRecords(record.traceId, [record]));
    return true;
  }

  return { text: (redacted) => texts.hide(redacted), trace };
}
