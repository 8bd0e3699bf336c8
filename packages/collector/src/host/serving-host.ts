import type { Reach } from '../model/reach.ts';
import type { Receipt } from '../pipeline/otlp/responses.ts';
import type { Background } from './background.ts';
import type { Host } from './host.ts';
import type { ExportRequest } from './ingest-requests.ts';

/** Work for a worker thread, which gives it that thread's own host. Its input and result are plain data. */
export type Job<Input = never, Result = unknown, Sections = never> = (host: Host<Sections>, input: Input) => Result;

/** Takes one of a feature's `jobs`. Its host is limited to `within`, which `limitTo` sets. */
export type RunJob = <Input, Result>(
  job: Job<Input, Result>,
  input: NoInfer<Input>,
  transfer?: ArrayBuffer[],
  within?: Reach,
) => Promise<Awaited<Result>>;

export interface Ingest {
  /**
   * Resolves once the request is on disk, and otherwise throws `OtlpError`. `receive` calls `reserve` for its bytes
   * before it holds them, so that a full collector refuses a body without reading it. The body is given away.
   */
  store(receive: (reserve: (bytes: number) => void) => Promise<ExportRequest>): Promise<Receipt>;
  /** Spans and logs that this collector has stored since it started. */
  readonly acceptedRecords: number;
  /** False after a write has failed, for a few seconds or until one succeeds. */
  readonly isHealthy: boolean;
  /** A request is being received or stored. */
  readonly isBusy: boolean;
}

/** What routes and background work are given, on the thread that serves. */
export interface ServingHost<Sections = unknown> extends Host<Sections> {
  background: Background;
  ingest: Ingest;
  runJob: RunJob;
  /** The viewer's address as people reach it, with no slash at the end. Known once the collector listens. */
  publicUrl(): string;
}
