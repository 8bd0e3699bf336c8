import type { Host } from '../../host/host.ts';
import type { Candidate } from './publishing/vet-policy.ts';

/** A large policy takes a while to read, and a thread that only ingests never loads the evaluator. */
export const JOBS = {
  vetPolicy: async (host: Host, candidate: Candidate) =>
    (await import('./publishing/vet-policy.ts')).vetPolicy(host, candidate),
};
