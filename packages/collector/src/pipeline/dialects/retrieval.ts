import type { RetrievalReading } from './dialect.ts';
import { jsonText, parseCutJson, parseJson } from './json.ts';
import { type Fields, isFields, label } from './values.ts';

/** `documents` is a list, or its JSON, which may have been cut short. */
export function readRetrieval(query: unknown, documents: unknown): RetrievalReading {
  const listed = parseJson(documents) ?? (typeof documents === 'string' ? parseCutJson(documents) : undefined);
  return {
    role: 'retrieval',
    query: jsonText(query),
    documents: Array.isArray(listed)
      ? listed.map((document) => {
          const fields: Fields = isFields(document) ? document : { content: document };
          const { id, content, score, source } = fields;
          const isScore = typeof score === 'number' && Number.isFinite(score);
          return { id: label(id), content: jsonText(content), score: isScore ? score : null, source: label(source) };
        })
      : null,
  };
}
