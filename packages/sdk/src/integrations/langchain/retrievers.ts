import { AsyncLocalStorage } from 'node:async_hooks';
import { type RetrievedDocument, retrieval } from '../../record/api/retrieval.ts';
import { currentFrame } from '../../record/turns/frame.ts';
import { patch } from '../../support/patch.ts';

/** Set inside a retriever. One that merges or reranks others gives the documents that count. */
const searching = new AsyncLocalStorage<true>();

/** Records what a retriever finds as a step of the turn around it. */
export function hookRetrievers(prototype: object | undefined): void {
  patch<object, [query: string, ...unknown[]], Promise<RetrievedDocument[]>>(prototype, 'invoke', (invoke) => {
    return async function (...args) {
      if (!currentFrame().turn || searching.getStore()) return invoke.apply(this, args);
      const documents = await searching.run(true, () => invoke.apply(this, args));
      retrieval({ query: args[0], documents });
      return documents;
    };
  });
}
