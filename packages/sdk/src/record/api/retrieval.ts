import { DECISION, GEN_AI } from '../../conventions.ts';
import { toJson, toText } from '../../support/to-text.ts';
import { currentFrame } from '../turns/frame.ts';
import { currentRuntime, recordStep, witness } from '../turns/runtime.ts';

/** `pageContent` and `metadata` are LangChain's names. Of the metadata, only the id, score and source are kept. */
export interface RetrievedDocument {
  id?: string | number | undefined;
  content?: unknown;
  score?: number | undefined;
  source?: string | undefined;
  pageContent?: string | undefined;
  metadata?: object | undefined;
}

export interface Retrieval {
  query: string;
  /** A pair is a document with its score, as LangChain's `similaritySearchWithScore` gives it. */
  documents: readonly (string | RetrievedDocument | readonly [RetrievedDocument, number])[];
}

function plainDocument(given: unknown): RetrievedDocument {
  if (typeof given === 'string') return { content: given };
  const [document, pairedScore] = Array.isArray(given) ? given : [given];
  const { id, content, pageContent, score, source, metadata } = Object(document);
  return {
    id: id ?? metadata?.id,
    // A record of any other shape is kept whole.
    content: content ?? pageContent ?? (id === undefined ? document : undefined),
    score: pairedScore ?? score ?? metadata?.score,
    source: source ?? metadata?.source,
  };
}

/**
 * Records a search for context, and the documents that it found.
 *
 * @example retrieval({ query, documents: await retriever.invoke(query) });
 */
export function retrieval({ query, documents }: Retrieval): void {
  const found = (): RetrievedDocument[] => [documents ?? []].flat().map(plainDocument);
  witness(currentFrame(), () => ({ kind: 'documents', query, documents: found() }));
  recordStep('retrieval', (span) =>
    span
      .set(DECISION.segment, 'tool')
      .set(GEN_AI.operation, 'retrieval')
      .set(GEN_AI.retrievalQuery, toText(query))
      .set(GEN_AI.retrievalDocuments, toJson(found()))
      .set(DECISION.untrusted, currentRuntime()?.gate?.statedDistrust?.({ via: 'document', name: undefined })),
  );
}
