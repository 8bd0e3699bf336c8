// The one reader of token counts. A dialect says where they are, and spreads the answer into its model reading.
import { DECISION } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../model/records.ts';
import type { Usage } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { fieldsOf, flag } from '../values.ts';
import { costShowsCacheInside } from './cost-evidence.ts';
import { attributeFigures, type Figures, objectFigures, PARTS, type Part, responseFigures, tokens } from './figures.ts';
import { isLangfuseDetails, langfuseFigures } from './langfuse-details.ts';
import { type Habits, type Reconciled, reconcile, reconcileWithResponse } from './reconcile.ts';

export interface UsageOptions extends Habits {
  embedding?: boolean | undefined;
  /** The model's whole response. Text is parsed only when the figures are missing or do not agree. */
  response?: unknown;
  /** Counts that the producer gives somewhere else, used where the figures lack them. */
  parts?: Partial<Record<Part, unknown>>;
}

export interface UsageReading {
  usage: Usage | null;
  warning?: 'usage_mismatch' | undefined;
}

const NO_USAGE: UsageReading = { usage: null, warning: undefined };

const readingOf = ({ usage, agreed }: Reconciled): UsageReading => ({
  usage,
  warning: agreed ? undefined : 'usage_mismatch',
});

function settle(figures: Figures | null, options: UsageOptions): UsageReading {
  const { response, embedding, parts } = options;
  if (figures && parts) for (const part of PARTS) figures[part] ||= tokens(parts[part]) ?? 0;
  const own = figures && reconcile(figures, options);
  const needless = response === undefined || (typeof response === 'string' && own?.agreed);
  const raw = needless ? null : responseFigures(parseJson(response), embedding);
  if (!raw || !(raw.input || raw.output)) return own ? readingOf(own) : NO_USAGE;
  return readingOf(figures ? reconcileWithResponse(figures, raw, options) : reconcile(raw, { model: options.model }));
}

/**
 * From the GenAI, OpenInference and Vercel attributes of a span, in any vendor's spelling.
 *
 * @example return { role: 'model', model, ...spanUsage(span.attributes, { model }) };
 */
export function spanUsage(attributes: Attributes, options: UsageOptions = {}): UsageReading {
  const figures = attributeFigures(attributes, options.embedding);
  const mended =
    options.inputExcludesCache && figures && costShowsCacheInside(figures, attributes['gen_ai.usage.cost']);
  const reading = settle(figures, mended ? { ...options, inputExcludesCache: false } : options);
  if (!reading.usage || !flag(attributes[DECISION.usageEstimated])) return reading;
  return { usage: { ...reading.usage, estimated: true }, warning: undefined };
}

/**
 * From any provider's or library's usage object, or its JSON.
 *
 * @example objectUsage({ promptTokenCount: 90, candidatesTokenCount: 5, thoughtsTokenCount: 20 }, { model })
 */
export function objectUsage(value: unknown, options: UsageOptions = {}): UsageReading {
  const usage = fieldsOf(parseJson(value));
  return settle(isLangfuseDetails(usage) ? langfuseFigures(usage) : objectFigures(usage, options.embedding), options);
}
