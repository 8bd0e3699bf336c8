import type { Attributes } from '@opentelemetry/api';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { DECISION, GEN_AI, TAG_PREFIX } from '../conventions.ts';
import { fromJsonText, toText } from '../support/to-text.ts';
import { safely } from '../warn.ts';
import { copySpan } from './copy-span.ts';

/** Returns the text to send in place of a piece of content, or undefined to send none. Structured content is JSON. */
export type ContentFilter = (text: string, where: { attribute: string; span: string }) => string | undefined;

const CONTENT: string[] = [
  GEN_AI.systemInstructions,
  GEN_AI.inputMessages,
  GEN_AI.outputMessages,
  GEN_AI.toolArguments,
  GEN_AI.toolResult,
  GEN_AI.toolDefinitions,
  GEN_AI.retrievalQuery,
  GEN_AI.retrievalDocuments,
  DECISION.requestSettings,
  DECISION.planSummary,
  DECISION.planSteps,
  DECISION.verdictReason,
  DECISION.verdictContext,
  DECISION.approvalComment,
  DECISION.memoryKey,
  DECISION.memoryValue,
];

// Other instrumentations keep content under names of their own, so all text counts as content unless it is listed here.
const STRUCTURE = new Set<string>(
  [...Object.values(DECISION), ...Object.values(GEN_AI), 'exception.type'].filter((key) => !CONTENT.includes(key)),
);

const isStructure = (key: string): boolean => STRUCTURE.has(key) || key.startsWith(TAG_PREFIX);

export function filterContent(span: ReadableSpan, filter: ContentFilter): ReadableSpan {
  const pass = (attribute: string, value: unknown): string | undefined => {
    const text = typeof value === 'string' ? value : toText(value);
    // A filter that throws lets nothing through.
    return text && toText(safely('filtered content', () => filter(text, { attribute, span: span.name })) ?? undefined);
  };
  const passAll = (attributes: Attributes = {}): Attributes =>
    Object.fromEntries(
      Object.entries(attributes).flatMap(([key, value]) => {
        if (isStructure(key) || typeof value === 'number' || typeof value === 'boolean') return [[key, value]];
        const kept = pass(key, value) ?? (key === DECISION.planSteps ? planOutline(value) : undefined);
        return kept === undefined ? [] : [[key, kept]];
      }),
    );
  return copySpan(span, {
    attributes: passAll(span.attributes),
    events: span.events.map((event) => ({ ...event, attributes: passAll(event.attributes) })),
    links: span.links.map((link) => ({ ...link, attributes: passAll(link.attributes) })),
    status: { code: span.status.code, message: pass('error.message', span.status.message) },
  });
}

/** A plan without its titles still shows which of its items were done. */
function planOutline(steps: unknown): string | undefined {
  const items = fromJsonText(steps);
  if (!Array.isArray(items)) return undefined;
  return toText(
    items.map((item) => ({
      id: item?.id,
      title: item?.tool ?? item?.id,
      tool: item?.tool,
      dependsOn: item?.dependsOn,
    })),
  );
}
