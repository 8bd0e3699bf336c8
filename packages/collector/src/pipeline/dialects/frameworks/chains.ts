// LangChain's runs, as MLflow and LangSmith both export them.
import { GEN_AI } from '@navlog/sdk/conventions';
import type { Span } from '../../../model/records.ts';
import { graphNodeOf } from '../control-flow/lang-graph.ts';
import type { ContainerReading } from '../dialect.ts';
import { isLangChainPlumbing } from '../lang-chain.ts';
import { withAttributes } from '../mending.ts';
import { label } from '../values.ts';

const PREPARES_PROMPT = /^(?:Prompt$|TokenTextSplitter\.)/;

/** A graph's run looks like any other chain's, and is known by the nodes inside it. One with a name is an agent. */
export function nameGraphs(spans: readonly Span[]): Span[] {
  const nodes = new Map<string | null, unknown>(spans.map((span) => [span.spanId, graphNodeOf(span.attributes)]));
  const opensNode = ({ name, spanId, parentSpanId }: Span): boolean =>
    nodes.get(spanId) === name && nodes.get(parentSpanId) !== name;
  const graphs = new Set(spans.filter(opensNode).map(({ parentSpanId }) => parentSpanId));
  return spans.map((span) =>
    graphs.has(span.spanId) && !isLangChainPlumbing(span.name)
      ? withAttributes(span, { [GEN_AI.agentName]: span.name })
      : span,
  );
}

export function readChain({ name, attributes }: Span): ContainerReading {
  const agent = label(attributes[GEN_AI.agentName]);
  if (agent !== null) return { role: 'agent', name: agent };
  return { role: 'wrapper', name: null, visible: !PREPARES_PROMPT.test(name) && !isLangChainPlumbing(name) };
}
