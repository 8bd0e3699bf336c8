// Searches and rerankings as OpenLLMetry reports them.
import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, Span } from '../../../model/records.ts';
import type { RetrievalReading } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { indexedItems } from '../messages/indexed.ts';
import { readRerank, readRetrieval } from '../retrieval.ts';
import { type Fields, fieldsOf, label } from '../values.ts';

const STORE_SEARCH = /^(?:chroma|pinecone|qdrant|milvus|lancedb|marqo)\.(?:query|query_points|search|hybrid_search)$/;
const RESULT_EVENT = /^db\.(?:query|search)\.result$/;
/** Its LlamaIndex instrumentations name a task after its class. */
const RETRIEVER_TASK = /retriever\.(?:task|a?retrieve)$/i;
/** How its Python instrumentation of Cohere words a result. */
const RANKED = /^Doc (\d+), Score: (\S+)/;

/** Python gives each result an event. A distance is not shown as a score, since less of it is better. */
function resultsInEvents({ events }: Span): Fields[] {
  return events.flatMap(({ name, attributes }) => {
    if (!RESULT_EVENT.test(name)) return [];
    const field = (key: string): unknown => attributes[`${name}.${key}`];
    const metadata = field('metadata') ?? field('entity');
    // Python's own way of writing a dictionary is not JSON, and may be all that there is of the text.
    const content =
      field('document') ?? (parseJson(metadata) === undefined && metadata !== 'None' ? metadata : undefined);
    return { id: field('id'), score: field('score'), content, metadata };
  });
}

function resultsInAttributes({ attributes, events }: Span): Fields[] {
  const eventsByName = new Map(events.map(({ name, attributes }) => [name, attributes]));
  return indexedItems(attributes, 'db.vector.query.result.').map(({ id, score, metadata }, index) => ({
    id,
    score,
    metadata: metadata ?? eventsByName.get(`pinecone.query.result.${index}.metadata`),
  }));
}

/** A store is asked with a vector, so there is no query to show. */
export function readStoreSearch(span: Span): RetrievalReading | null {
  const store = span.attributes['db.system'];
  if (store === undefined || !STORE_SEARCH.test(span.name)) return null;
  const results = resultsInEvents(span).concat(resultsInAttributes(span));
  // Some of its instrumentations never list results, which is not the same as finding none.
  return readRetrieval(null, results.length > 0 ? results : null, store);
}

export function readRetrieverTask({ attributes: a, name }: Span): RetrievalReading | null {
  if (a[GEN_AI.operation] !== 'vector_db_retrieve' && !RETRIEVER_TASK.test(name)) return null;
  const input = a['traceloop.entity.input'] ?? a['gen_ai.task.input'];
  const output = a['traceloop.entity.output'] ?? a['gen_ai.task.output'];
  const { args, kwargs } = fieldsOf(parseJson(input));
  return readRetrieval((Array.isArray(args) ? args[0] : undefined) ?? kwargs ?? input, output);
}

function rankedDocument({ content, relevanceScore }: Fields): Fields {
  const [, index, score] = RANKED.exec(label(content) ?? '') ?? [];
  if (index !== undefined) return { index: Number(index), score };
  // With content off, JavaScript writes a result's index in the place of its text.
  return { score: relevanceScore, ...(typeof content === 'number' ? { index: content } : { content }) };
}

/** Python lists the candidates as messages before the query, and JavaScript lists them apart. */
export function readCohereRerank(a: Attributes): RetrievalReading {
  const prompts = indexedItems(a, 'gen_ai.prompt.').map(({ content, user }) => content ?? user);
  const candidates = [...prompts.slice(0, -1), ...indexedItems(a, 'documents.').map(({ index }) => index)];
  const ranked = indexedItems(a, 'gen_ai.completion.').map(rankedDocument);
  const [results, given] = [ranked, candidates].map((list) => (list.length > 0 ? list : null));
  return readRerank(prompts.at(-1), results, given, a[GEN_AI.requestModel]);
}
