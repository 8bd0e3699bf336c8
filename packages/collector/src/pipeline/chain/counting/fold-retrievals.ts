import type { ModelReading, RetrievalReading } from '../../dialects/dialect.ts';
import type { SpanNode } from '../nodes/span-node.ts';

type Documents = RetrievalReading['documents'];

const agree = (a: unknown, b: unknown): boolean => a === null || b === null || a === b;

function sameDocuments(a: Documents, b: Documents): boolean {
  if (a === null || b === null) return true;
  return (
    a.length === b.length &&
    a.every(({ id, content }, index) => agree(id, b[index]?.id) && agree(content, b[index]?.content))
  );
}

/**
 * A framework may report one search at several of its layers. The outer report stays. A retriever that asks several
 * others, or that changes the query or the documents, is a step of its own. `nodes` has parents first.
 */
export function foldRetrievals(nodes: readonly SpanNode[]): void {
  const nested = nodes.filter(
    ({ reading, parent }) => reading.role === 'retrieval' && parent?.reading.role === 'retrieval',
  );
  if (nested.length === 0) return;
  for (const [outer, [inner, ...others]] of [...Map.groupBy(nested, ({ parent }) => parent)].reverse()) {
    if (outer?.reading.role !== 'retrieval' || inner?.reading.role !== 'retrieval' || others.length > 0) continue;
    const [a, b] = [outer.reading, inner.reading];
    const isSame =
      'rerank' in a === 'rerank' in b && agree(a.query, b.query) && sameDocuments(a.documents, b.documents);
    if (!isSame || (inner.error !== null && outer.error === null)) continue;
    outer.reading = { ...b, ...a, query: a.query ?? b.query, documents: a.documents ?? b.documents };
    inner.dropped = true;
  }
}

type EmbeddingNode = SpanNode & { reading: ModelReading };

const isEmbedding = (node: SpanNode): node is EmbeddingNode => node.reading.role === 'model' && node.reading.embedding;

/** A framework reports its embeddings with no tokens, and the client that it calls meanwhile reports them with. */
export function foldEmbeddings(nodes: readonly SpanNode[]): void {
  const embeddings = nodes.filter(isEmbedding).sort((a, b) => a.startMs - b.startMs);
  if (embeddings.length < 2) return;
  const counted = embeddings.filter(({ reading }) => reading.usage);
  let next = 0;
  for (const node of embeddings) {
    if (node.reading.usage || node.reading.cost || node.error !== null) continue;
    // A start may have been rounded down to a whole millisecond.
    while ((counted[next]?.startMs ?? Number.POSITIVE_INFINITY) <= node.startMs - 1) next++;
    const client = counted[next];
    if (!client || client.startMs >= node.endMs || client.span.origin.scopeName === node.span.origin.scopeName)
      continue;
    if (!agree(node.reading.requestModel, client.reading.requestModel)) continue;
    client.twin ??= node;
    node.dropped = true;
  }
}
