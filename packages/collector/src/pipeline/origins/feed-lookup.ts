import type { MemoryStep, RetrievalStep } from '../../model/step.ts';
import type { KnownCall } from './known-calls.ts';
import type { SessionFeed } from './session-feed.ts';
import type { Place } from './session-texts.ts';

export function feedDocuments(feed: SessionFeed, step: RetrievalStep, place: Place, around?: KnownCall): void {
  const { documents, query, store: name, untrusted = true } = step;
  if (step.error === null && (documents?.some(({ content }) => content === null) ?? true))
    feed.texts.lacks('unexported');
  const echoes = query === null ? [] : [query];
  for (const { content, id, source } of documents ?? []) {
    for (const text of [content, id, source]) {
      // A reranker only hands on what it was given.
      if (!text || (step.rerank && feed.texts.has('tool', text))) continue;
      feed.texts.add({ from: 'tool', via: 'document', name, untrusted, place }, text, echoes);
      feed.gaveWithin(around, text);
    }
  }
}

export function feedMemory(feed: SessionFeed, step: MemoryStep, place: Place, around?: KnownCall): void {
  const { operation, key, value, query, untrusted = false } = step;
  if (value === null) return;
  if (operation === 'write') feed.texts.addStored(value);
  if (operation !== 'read') return;
  const echoes = [key, query].flatMap((text) => text ?? []);
  feed.texts.add({ from: 'tool', via: 'memory', name: key ?? undefined, untrusted, place }, value, echoes);
  feed.gaveWithin(around, value);
}
