// The proxy gives no span to a guardrail that blocks a reply. Only the error that the caller got shows the block.
import type { Attributes } from '../../../model/records.ts';
import type { VerdictReading } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { parseLiteral } from '../read-literal.ts';
import { fieldsOf, label } from '../values.ts';

/** How the guardrails that come with LiteLLM word a block. */
export const BLOCK_ERROR = new RegExp(
  [
    /^40[03]: (?:\{'error': ['"])?(?:Violated [\w ]{1,40} (?:policy|threshold)|Blocked by|Azure Content Safety Guardrail)/,
    /^40[03]: (?:\{'error': ['"])?(?:Content|Request|Response|Streaming response|Image|File|Document) blocked/,
    /^Guardrail raised an exception|^Blocked entity detected/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
/** Any guardrail may refuse with these codes, and so may the proxy's other checks before it calls a model. */
export const REFUSAL_CODE = /^40[03]: /;

/** The message of an HTTP error, which Python writes as its code and then its detail. */
export function reasonOf(error: string): string | null {
  const detail = /^"?\d{3}: (.+)/s.exec(label(parseJson(error)) ?? error)?.[1];
  return label(fieldsOf(parseLiteral(detail)).error) ?? detail ?? null;
}

/** The verdict in a `Failed Proxy Server Request` span. `replied` is whether the model had answered by then. */
export function readRefusal({ exception }: Attributes, replied: boolean): VerdictReading | null {
  if (typeof exception !== 'string') return null;
  if (!BLOCK_ERROR.test(exception) && !(replied && REFUSAL_CODE.test(exception))) return null;
  return {
    role: 'verdict',
    outcome: 'deny',
    reason: reasonOf(exception) ?? exception,
    stage: replied ? 'output' : 'input',
  };
}

export function appliedGuardrails(a: Attributes): string[] {
  return [parseLiteral(a['metadata.applied_guardrails'])].flat().flatMap((name) => label(name) ?? []);
}
