import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, Span } from '../../../model/records.ts';
import { genAiModel } from '../conventions/gen-ai.ts';
import type { Dialect, VerdictReading } from '../dialect.ts';
import { outcomeOf } from '../outcome.ts';
import { label } from '../values.ts';

function readEvaluation(a: Attributes): VerdictReading | null {
  const outcome = outcomeOf(a['guard.action']);
  if (!outcome) return null;
  const phase = a['guard.phase'];
  // A warning is a guard that matched and let the text pass, which is a would-block.
  const warned = a['guard.action'] === 'warn';
  return {
    role: 'verdict',
    outcome: warned ? 'deny' : outcome,
    enforced: !warned,
    rule: label(a['guard.name']),
    reason: label(a['guard.explanation']),
    category: label(a['guard.classification']),
    stage: phase === 'preflight' ? 'input' : phase === 'postflight' ? 'output' : null,
  };
}

/** Both of its SDKs pass on Anthropic's input count, which leaves out the cache. Older Python has one scope for all. */
function isAnthropicCall({ origin: { scopeName }, attributes: a }: Span): boolean {
  if (scopeName === '@openlit/instrumentation-anthropic' || scopeName === 'openlit.instrumentation.anthropic')
    return true;
  return scopeName === 'openlit.otel.tracing' && (a[GEN_AI.provider] ?? a['gen_ai.system']) === 'anthropic';
}

/** OpenLIT's guards, which add an event to whichever span is active. Its other spans are GenAI. */
export const openlit: Dialect = {
  read: (span) => (isAnthropicCall(span) ? genAiModel(span.attributes, false, true) : null),
  structural: [/guard\.classification/],
  attachedVerdicts({ events }) {
    if (events.length === 0) return null;
    return events.flatMap(({ name, timeNs, attributes }) => {
      const reading = name === 'guard.evaluation' ? readEvaluation(attributes) : null;
      return reading ? { timeNs, reading } : [];
    });
  },
};
