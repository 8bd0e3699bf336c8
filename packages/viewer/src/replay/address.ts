import { type Signal, signal } from '@preact/signals';
import type { OriginAddress } from '../ui/origin-address.ts';

export type ReplayQuery = Partial<OriginAddress>;

/** Where a replay keeps its place: a page's query, or the fragment of an exported file. */
export interface Address {
  query: Signal<ReplayQuery>;
  urlOf(query: ReplayQuery): string;
  /** Both change `query` at once. */
  push(query: ReplayQuery): void;
  replace(query: ReplayQuery): void;
}

export function createAddress(
  initial: ReplayQuery,
  urlOf: Address['urlOf'],
  go: (url: string, replace: boolean) => void,
): Address {
  const query = signal(initial);
  const move = (replace: boolean) => (to: ReplayQuery) => {
    go(urlOf(to), replace);
    query.value = to;
  };
  return { query, urlOf, push: move(false), replace: move(true) };
}

/** For a file, which has no query of its own to change. With no fragment it is at its `opening`. */
export function createFragmentAddress(opening: ReplayQuery): Address {
  const read = (): ReplayQuery =>
    location.hash ? Object.fromEntries(new URLSearchParams(location.hash.slice(1))) : opening;
  const address = createAddress(
    read(),
    (query) => `#${new URLSearchParams(query)}`,
    (fragment, replace) => {
      try {
        history[replace ? 'replaceState' : 'pushState'](null, '', fragment);
      } catch {
        // A preview in a sandbox has no history to write. The replay works without.
      }
    },
  );
  addEventListener('hashchange', () => {
    address.query.value = read();
  });
  return address;
}
