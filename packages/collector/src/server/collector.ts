import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Background } from '../host/background.ts';
import type { Config } from '../host/config.ts';
import type { Features, Gate } from '../host/feature.ts';
import { openHost } from '../host/open-host.ts';
import type { Router } from '../host/router.ts';
import type { ServingHost } from '../host/serving-host.ts';
import { UserError } from '../model/user-error.ts';
import { WriteLock } from '../store/database/sqlite/write-lock.ts';
import type { FullConfig } from './config.ts';
import { type AllSections, FEATURES } from './features.ts';
import { createApp } from './http/app.ts';
import { LeavableRequest } from './http/unread-body.ts';
import { IngestQueue } from './ingest-queue.ts';
import { createMetrics } from './metrics.ts';
import { WorkerPool } from './threads/worker-pool.ts';
import { projectDue, startUpkeep } from './upkeep.ts';

/** How long requests in flight get to finish when the collector stops. */
const DRAIN_MS = 15_000;
/** Longer than an exporter or a proxy keeps a connection idle, so that it never sends on one that is closing. */
const KEEP_ALIVE_MS = 95_000;

export interface Collector {
  url: string;
  grpcPort: number | undefined;
  app: Router;
  host: ServingHost<AllSections>;
  gate: Gate;
  /** For the person who started it. */
  warnings: string[];
  /** Waits until lists and totals show everything acknowledged so far. */
  settle(): Promise<void>;
  /** Finishes the requests in flight, then closes everything. */
  stop(): Promise<void>;
}

const hostAndPort = (host: string, port: number): string => `${isIPv6(host) ? `[${host}]` : host}:${port}`;

function listenError(error: NodeJS.ErrnoException, address: string, flag: string): UserError {
  if (!error.message.includes('EADDRINUSE')) return new UserError(`Cannot listen on ${address}: ${error.message}`);
  return new UserError(`${address} is already in use. Stop what listens there, or choose another port with ${flag}.`);
}

async function listen(app: Router, { host, port, base_path: basePath }: Config): Promise<Server> {
  const listener = getRequestListener(app.fetch);
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, IncomingMessage: LeavableRequest },
    (request, response) => {
      // A proxy may pass the prefix on or strip it.
      const rest = basePath && request.url?.startsWith(basePath) ? request.url.slice(basePath.length) : undefined;
      if (rest !== undefined && /^($|[/?])/.test(rest)) request.url = rest.startsWith('/') ? rest : `/${rest}`;
      void listener(request, response);
    },
  );
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw listenError(error, hostAndPort(host, port), '--port');
  });
  return server;
}

async function drain(server: Server): Promise<void> {
  const closeIdle = setInterval(() => server.closeIdleConnections(), 20);
  const overdue = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(closeIdle);
  clearTimeout(overdue);
}

/**
 * Starts OTLP, the API and the viewer, and resolves once they can store and serve. Other features than the usual ones
 * need a `workerEntry` of their own, if they have jobs or forgetters.
 */
export async function startCollector(
  config: FullConfig,
  features: Features<AllSections> = FEATURES,
  workerEntry?: URL,
): Promise<Collector> {
  const [createGate, ...otherGates] = features.flatMap(({ gate }) => gate ?? []);
  if (!createGate || otherGates.length > 0) throw new Error('Exactly one feature must decide who is let in.');
  const lockMemory = WriteLock.memory();
  const { warnings, ...opened } = await openHost<AllSections>(config, features, lockMemory);
  const { db, traces, key, log } = opened;
  const workers = new WorkerPool({ config, key, lockMemory }, features, workerEntry);
  const background = new Background(log);
  const listeners: (() => Promise<void>)[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all([background.stop(), ...listeners.map((close) => close())]);
    await workers.stop();
    for (const { finish } of features) await finish?.(opened);
    await db.close();
  };

  try {
    let url = '';
    const metrics = createMetrics(traces);
    const ingest = new IngestQueue(workers, log, metrics, opened.tally);
    const host = { ...opened, background, ingest, runJob: workers.run, publicUrl: () => config.public_url ?? url };
    const [, gate, ...routers] = await Promise.all([
      workers.ready(),
      createGate(host),
      ...features.flatMap(({ routes }) => routes?.(host) ?? []),
    ]);
    const app = createApp(host, gate, metrics, routers);
    const server = await listen(app, config);
    listeners.push(() => drain(server));
    url = `http://${hostAndPort(config.host, (server.address() as AddressInfo).port)}${config.base_path}`;

    let grpcPort: number | undefined;
    if (config.grpc_port !== undefined) {
      const address = hostAndPort(config.host, config.grpc_port);
      const { serveGrpc } = await import('./grpc-server.ts');
      const grpc = await serveGrpc(ingest, gate, address).catch((error) => {
        throw listenError(error, address, '--grpc-port');
      });
      listeners.push(grpc.stop);
      grpcPort = grpc.port;
    }
    startUpkeep(host);
    const settle = async (): Promise<void> => {
      while (await projectDue(host, Number.MAX_SAFE_INTEGER));
    };
    for (const { start } of features) await start?.(host);
    return { url, grpcPort, app, host, gate, warnings, settle, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
