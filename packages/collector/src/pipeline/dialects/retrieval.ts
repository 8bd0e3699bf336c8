import { WITHHELD } from '../../model/marker.ts';
import type { RetrievalStep } from '../../model/step.ts';
import type { RetrievalReading } from './dialect.ts';
import { jsonText, parseCutJson, parseJson, unquoted } from './json.ts';
import { blockText } from './messages/read-part.ts';
import { type Fields, fieldsOf, isFields, label } from './values.ts';

type Document = NonNullable<RetrievalStep['documents']>[number];

/** The names that frameworks and vector stores give to each thing, best first. */
const NAMES = {
  query: 'query query_str queryText question input str_or_query_bundle query_bundle'.split(' '),
  list: 'documents docs nodes results retrievalResults matches records data result output'.split(' '),
  id: 'id id_ node_id chunk_id segment_id doc_id document_id file_id'.split(' '),
  content: 'content page_content pageContent text snippet'.split(' '),
  score: 'score relevance_score relevanceScore similarity'.split(' '),
  source: 'source url uri doc_uri file_name filename file_path document_name title name'.split(' '),
};

function first<Value>(holders: Fields[], names: string[], read: (value: unknown) => Value | null): Value | null {
  for (const name of names) {
    for (const holder of holders) {
      const found = holder[name] === undefined ? null : read(holder[name]);
      if (found !== null) return found;
    }
  }
  return null;
}

function scoreOf(value: unknown): number | null {
  const score = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof score === 'number' && Number.isFinite(score) ? score : null;
}

const contentOf = (value: unknown): string | null => label(fieldsOf(value).text) ?? jsonText(blockText(value));

function readDocument(item: unknown): Document {
  // LangChain pairs a document with its score, and LlamaIndex wraps it with one.
  const outer = Array.isArray(item) && isFields(item[0]) ? { document: item[0], score: item[1] } : item;
  if (!isFields(outer)) return { id: null, content: unquoted(outer), score: null, source: null };
  const inner = outer.node ?? outer.document ?? outer;
  const own = isFields(inner) ? fieldsOf(inner.kwargs ?? inner) : { content: inner };
  const metadata = fieldsOf(parseJson(own.metadata ?? own.meta ?? own.payload));
  // Bedrock nests an address under the kind of its store.
  const holders = [outer, own, metadata, ...Object.values(fieldsOf(own.location)).map(fieldsOf)];
  return {
    id: first(holders, NAMES.id, label),
    content: first(holders, NAMES.content, contentOf),
    score: first(holders, NAMES.score, scoreOf),
    source: first(holders, NAMES.source, label),
  };
}

/** A list, something that holds one, or the JSON of either, which may have been cut short. */
export function listedDocuments(documents: unknown): unknown[] | null {
  const parsed = parseJson(documents) ?? (typeof documents === 'string' ? parseCutJson(documents) : undefined);
  const asList = (value: unknown): unknown[] | null => (Array.isArray(value) ? value : null);
  const items = asList(parsed) ?? first([fieldsOf(parsed)], NAMES.list, asList);
  // A list in an attribute holds only text, so each of its documents is JSON of its own.
  return items?.map((item) => parseJson(item) ?? item) ?? null;
}

function queryOf(query: unknown): string | null {
  const text = (value: unknown): string | null => label(value) ?? first([fieldsOf(value)], NAMES.query, label);
  return first([fieldsOf(parseJson(query))], NAMES.query, text) ?? unquoted(query);
}

/** `query` is text or the parameters that hold it. `store` names what was searched. */
export function readRetrieval(query: unknown, documents: unknown, store?: unknown): RetrievalReading {
  const name = label(store);
  return {
    role: 'retrieval',
    query: queryOf(query),
    documents: listedDocuments(documents)?.map(readDocument) ?? null,
    ...(name !== null && { store: name }),
  };
}

/** `ranked` is what a reranker returned of its `candidates`: the documents themselves, or the `index` of each. */
export function readRerank(query: unknown, ranked: unknown, candidates: unknown, model: unknown): RetrievalReading {
  const given = listedDocuments(candidates)?.map(readDocument);
  const places = new Map<string | null, number>();
  given?.forEach(({ id, content }, index) => {
    for (const key of [id, content]) if (key !== null && key !== WITHHELD && !places.has(key)) places.set(key, index);
  });
  const documents = listedDocuments(ranked)?.map((item): Document => {
    const own = readDocument(item);
    const { index } = fieldsOf(item);
    const place = typeof index === 'number' ? index : (places.get(own.id) ?? places.get(own.content));
    if (place === undefined) return own;
    const before = given?.[place];
    return {
      id: own.id ?? before?.id ?? null,
      content: own.content ?? before?.content ?? null,
      score: own.score,
      source: own.source ?? before?.source ?? null,
      formerRank: place + 1,
    };
  });
  const rerank = { model: label(model), candidates: given?.length ?? null };
  return { ...readRetrieval(query, null), documents: documents ?? null, rerank };
}
