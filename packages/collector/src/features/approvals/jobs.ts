import type { Host } from '../../host/host.ts';
import type { AskingTrace } from './heed-spans.ts';

export const JOBS = {
  heedSpans: async (host: Host, asking: AskingTrace[]) => (await import('./heed-spans.ts')).heedSpans(host, asking),
};
