import { api } from '../ui/api.ts';
import type { SourceList } from '../ui/api-types.ts';
import type { Load } from '../ui/use-load.ts';
import { usePolled } from '../ui/use-polled.ts';

/** Each answer reads traces, so it is asked for less often than a list. */
const POLL_MS = 5000;

export const useSources = (): Load<SourceList> => usePolled(api.sources.$get, {}, POLL_MS);
