import type { Attributes } from '../../../model/records.ts';
import type { Dialect, VerdictReading } from '../dialect.ts';
import { genAiModel } from '../gen-ai.ts';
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

/** OpenLIT's guards, which add an event to whichever span is active. Its other spans are GenAI. */
export const openlit: Dialect = {
  // Its JavaScript SDK passes on Anthropic's input count, which leaves out the cache.
  read: ({ attributes, origin }) =>
    origin.scopeName === '@openlit/instrumentation-anthropic' ? genAiModel(attributes, false, true) : null,
  structural: [/guard\.classification/],
  attachedVerdicts({ events }) {
    if (events.length === 0) return null;
    return events.flatMap(({ name, timeNs, attributes }) => {
      const reading = name === 'guard.evaluation' ? readEvaluation(attributes) : null;
      return reading ? { timeNs, reading } : [];
    });
  },
};
