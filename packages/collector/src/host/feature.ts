import type { MiddlewareHandler } from 'hono';
import type { z } from 'zod';
import type { Reach } from '../model/reach.ts';
import type { TableOwner } from '../store/database/migrate.ts';
import type { Forgetter } from './forgetter.ts';
import type { Host } from './host.ts';
import type { ApiEnv, Router } from './router.ts';
import type { Job, ServingHost } from './serving-host.ts';

/**
 * All that a folder of `features/` adds to the collector. Every command loads its `feature.ts`, so that file
 * imports routes, and whatever else is heavy, only when they are called for. Its `name` is stored: never change it.
 */
export interface Feature<Sections = unknown> extends TableOwner {
  /** The schema of the config file's section that has the feature's name. It must accept `{}` and give plain data. */
  config?: z.ZodType;
  /** Served under /api/v1. */
  routes?: (host: ServingHost<Sections>) => Promise<Router>;
  /** Begins its background work, once the collector listens. */
  start?: (host: ServingHost<Sections>) => void | Promise<void>;
  /** Before a command's work, does what a running collector would have done by now. It never throws. */
  prepare?: (host: Host<Sections>) => Promise<void>;
  /** Writes down what it holds in memory, after a collector's last request or a command's work. It never throws. */
  finish?: (host: Host<Sections>) => Promise<void>;
  /** Work too heavy for the thread that serves, for `host.runJob`. */
  jobs?: Record<string, Job<never, unknown, Sections>>;
  forgetters?: readonly Forgetter[];
  /** Exactly one feature has this, or the collector does not start. */
  gate?: (host: ServingHost<Sections>) => Promise<Gate>;
}

/** A list of features, whichever sections they read. */
export type Features<Sections = never> = readonly Feature<Sections>[];

/** Decides who is calling. */
export interface Gate {
  /** Runs before every route and sets `caller`, which is null for a request that has not signed in. */
  identify: MiddlewareHandler<ApiEnv>;
  /** The same for gRPC. Throws `OtlpError` unless the call may export, and gives what it is limited to. */
  admitExporter(call: { authorization: string | undefined; peer: string }): Promise<Reach>;
  /** Lines to print. They may hold the run's secret, or the first token, which is made now, so call it only once the start has succeeded. */
  announce(): Promise<string[]>;
}
