import type { RetrievalReading } from '../dialects/dialect.ts';
import type { SpanNode } from './span-node.ts';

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
    const isSame = !a.rerank === !b.rerank && agree(a.query, b.query) && sameDocuments(a.documents, b.documents);
    if (!isSame || (inner.error !== null && outer.error === null)) continue;
    outer.reading = { ...b, ...a, query: a.query ?? b.query, documents: a.documents ?? b.documents };
    inner.dropped = true;
  }
}
