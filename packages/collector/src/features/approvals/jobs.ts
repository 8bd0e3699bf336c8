import type { Host } from '../../host/host.ts';
import type { AskingTrace } from './heed-spans.ts';

export const JOBS = {
  heedSpans: async (host: Host, asking: AskingTrace[]) => (await import('./heed-spans.ts')).heedSpans(host, asking),
  traceRequest: async (host: Host, id: string) => (await import('./trace-request.ts')).traceRequest(host, id),
  noteDoubts: async (host: Host, asking: AskingTrace[]) => (await import('./note-doubts.ts')).noteDoubts(host, asking),
};
