import { useLocation } from 'preact-iso';
import { pageUrl, type Query } from './urls.ts';

/** Merges `changes` into the query. An empty value removes its name. `replace` adds no entry to the history. */
export type SetQuery = (changes: Query, options?: { replace?: boolean }) => void;

/** State that lives in the address. */
export function useQuery(): [query: Record<string, string | undefined>, setQuery: SetQuery] {
  const { query, route } = useLocation();
  const setQuery: SetQuery = (changes, options) => {
    route(pageUrl(location.pathname + location.search, changes), options?.replace);
  };
  return [query, setQuery];
}
