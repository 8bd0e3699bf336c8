import type { Host } from '../../host/host.ts';
import type { ErasureOrder } from './erase.ts';
import { expire } from './expire.ts';

export const JOBS = {
  expire,
  reclaim: ({ traces }: Host, _: null) => traces.reclaim(),
  erase: async (host: Host, order: ErasureOrder) => (await import('./erase.ts')).erase(host, order),
};
