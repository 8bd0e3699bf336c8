import { useLayoutEffect } from 'preact/hooks';
import { api } from './api.ts';
import { displayNames } from './display-names.ts';
import { useApi } from './use-api.ts';

/** Loads what `displayName` answers from. If that fails, values stand as they were recorded. */
export function useDisplayNames(): void {
  const { data } = useApi(api['display-names'].$get, {});
  useLayoutEffect(() => {
    if (data) displayNames.value = data.names;
  }, [data]);
}
