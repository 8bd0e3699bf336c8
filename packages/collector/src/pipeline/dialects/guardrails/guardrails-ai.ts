import { overlay } from '../../../model/history/lazy-attributes.ts';
import type { Attributes } from '../../../model/records.ts';
import { openInference } from '../conventions/open-inference.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { unquoted } from '../json.ts';
import { outcomeOf } from '../outcome.ts';
import { parseLiteral } from '../read-literal.ts';
import { fieldsOf, label } from '../values.ts';

const RESULT = 'validator.validate.output.';

/** What a failure does to the text is the validator's `on_fail`. A handler of the application's own may do anything. */
function readValidator(a: Attributes): Reading {
  const result = outcomeOf(unquoted(a[`${RESULT}outcome`]));
  const onFail = label(a['validator.on_fail'])?.toLowerCase().replace('onfailaction.', '') ?? 'noop';
  if (result === null || (result === 'deny' && onFail === 'custom')) return { role: 'unknown' };
  // A fix mends the text and lets it pass, as masking does.
  const outcome = onFail.startsWith('fix') ? 'allow' : result;
  return {
    role: 'verdict',
    outcome,
    enforced: outcome === 'allow' || onFail !== 'noop',
    rule: label(a['validator.name']),
    reason: unquoted(a[`${RESULT}errorMessage`] ?? a[`${RESULT}error_message`]),
  };
}

/** Guardrails AI, which may give every one of its spans the OpenInference kind GUARDRAIL. */
export const guardrailsAi: Dialect = {
  read(span) {
    const a = span.attributes;
    if (span.origin.scopeName !== 'guardrails-ai') return null;
    if (a['validator.name'] !== undefined) return readValidator(a);
    // Text that is only validated has a `call` span too, with no model.
    if (span.name !== 'call' || (a['llm.invocation_parameters'] ?? a['llm.model_name']) === undefined) {
      return { role: 'wrapper', name: null };
    }
    const model = a['llm.model_name'] ?? label(fieldsOf(parseLiteral(a['llm.invocation_parameters'])).model);
    const attributes = overlay(a, { 'openinference.span.kind': 'LLM', 'llm.model_name': model });
    return openInference.read({ ...span, attributes });
  },
  // A guard's input is its prompts run together, and a step's is its own state.
  input: (span, logs) => (span.name === 'call' ? (openInference.input?.(span, logs) ?? []) : []),
  output: (span, logs) => (span.name === 'step' ? [] : (openInference.output?.(span, logs) ?? [])),
  structural: [/validator\.(?:name|on_fail|validate\.output\.outcome)/],
};
