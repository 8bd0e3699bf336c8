import { isGuardrail, liteLlm, PROXY_REQUEST } from '../../dialects/guardrails/litellm.ts';
import { guardrailField } from '../../dialects/guardrails/litellm-guardrail.ts';
import { appliedGuardrails, readRefusal } from '../../dialects/guardrails/litellm-refusal.ts';
import type { SpanNode } from '../nodes/span-node.ts';

function requestOf(node: SpanNode): SpanNode {
  if (node.span.name === PROXY_REQUEST || !node.parent) return node;
  return node.parent.parent?.span.name === PROXY_REQUEST ? node.parent.parent : node.parent;
}

/** LiteLLM logs a guardrail again from each of its handlers that sees the request. */
function foldRepeats(guardrails: readonly SpanNode[]): void {
  const seen = new Set<string>();
  for (const node of guardrails) {
    const { attributes, startNs } = node.span;
    const key = `${startNs}:${guardrailField(attributes, 'mode')}:${guardrailField(attributes, 'name')}`;
    node.dropped ||= seen.has(key);
    seen.add(key);
  }
}

/** The request's span doubles as the model call's, but also covers the checks before it. The raw span does not. */
function timeCall(request: SpanNode): void {
  const { twin, startMs, durationMs } = request;
  if (request.span.name !== PROXY_REQUEST || twin?.parent !== request) return;
  Object.assign(request, { startMs: twin.startMs, durationMs: twin.durationMs });
  Object.assign(twin, { startMs, durationMs });
}

/** The request's error is a verdict only when no guardrail's own span accounts for it. */
function settleRefusal(members: readonly SpanNode[], guardrails: readonly SpanNode[]): void {
  const failure = members.find(({ span }) => span.attributes.exception !== undefined);
  if (!failure) return;
  if (guardrails.some(({ reading: r }) => r.role === 'verdict' && r.outcome === 'deny' && r.enforced)) {
    failure.dropped = true;
    return;
  }
  const replied = members.some(({ reading, error }) => reading.role === 'model' && error === null);
  const broke = guardrails.some(({ error }) => error !== null);
  const reading = readRefusal(failure.span.attributes, replied && !broke);
  if (!reading) return;
  const suspects = new Set(members.flatMap(({ span }) => appliedGuardrails(span.attributes)));
  for (const { reading: other } of guardrails) if (other.role === 'verdict') suspects.delete(other.rule ?? '');
  const [rule = null] = suspects.size === 1 ? suspects : [];
  failure.reading = { ...reading, rule };
}

/** Leaves one verdict for each decision that LiteLLM's guardrails took on a request. */
export function settleLiteLlm(nodes: readonly SpanNode[]): void {
  const own = nodes.filter(({ dialect }) => dialect === liteLlm);
  if (own.length === 0) return;
  foldRepeats(own.filter(({ span }) => isGuardrail(span.attributes)));
  for (const [request, members] of Map.groupBy(own, requestOf)) {
    timeCall(request);
    settleRefusal(
      members,
      members.filter(({ span }) => isGuardrail(span.attributes)),
    );
  }
}
