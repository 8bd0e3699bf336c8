import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { type RelayOptions, startRelay } from '@navlog/sdk/relay';
import type { Forwarding } from './answer.ts';
import { forward } from './forward.ts';
import { patternOf, WAY_OUT } from './route-of-request.ts';
import { serveUpgrades } from './upgrades.ts';

export { checkCollector } from './check-collector.ts';

/** Longer than a load balancer keeps an idle connection, so that none sends a request into one that is closing. */
const KEEP_ALIVE_MS = 75_000;
/** For a request to arrive, which may be a large file. A reply may take any time. */
const UPLOAD_MS = 30 * 60_000;
/** It leaves time to send what was recorded, of the 30 seconds that Kubernetes gives. */
const DRAIN_MS = 20_000;

export interface GatewayOptions extends Pick<Forwarding, 'upstream' | 'token'> {
  host: string;
  port: number;
  /** Paths that may pass unjudged, in which `*` stands for anything. */
  allow: readonly string[];
  sdk: Omit<RelayOptions, 'wayOut'>;
}

export interface Gateway {
  url: string;
  /** The collector's address. */
  endpoint: string;
  /** Lets the calls that are under way finish, and sends what was recorded. */
  stop(drainMs?: number): Promise<{ callsCut: number; isDelivered: boolean }>;
}

/** Puts the SDK's wire behind a port. Rejects for a bad policy, and never because the collector is down. */
export async function startGateway({ host, port, allow, sdk, ...options }: GatewayOptions): Promise<Gateway> {
  const relay = await startRelay({ ...sdk, wayOut: WAY_OUT });
  const forwarding = { ...options, relay, allowed: allow.map(patternOf) };
  const running = new Map<ServerResponse, Promise<unknown>>();
  const serve: RequestListener = (request, response) => {
    if (!server.listening) response.shouldKeepAlive = false;
    // Node tells nothing to a response that waits behind another on a connection which closes.
    if (!response.socket) request.socket.once('close', () => response.emit('close'));
    // A reply's last bytes may still wait for a slow reader when it has been ended.
    const closed = new Promise((resolve) => response.once('close', resolve));
    const served = Promise.all([forward(forwarding, request, response), closed]);
    running.set(
      response,
      served.then(() => running.delete(response)),
    );
  };
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: UPLOAD_MS }, serve);
  serveUpgrades(server.on('checkContinue', serve), serve);
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    await relay.close();
    throw error;
  }
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    endpoint: relay.endpoint,
    async stop(drainMs = DRAIN_MS) {
      server.close();
      for (const response of running.keys()) response.shouldKeepAlive = false;
      let callsCut = 0;
      const deadline = setTimeout(() => {
        callsCut = running.size;
        server.closeAllConnections();
        // The server has let go of a WebSocket's connection.
        for (const response of running.keys()) response.destroy();
      }, drainMs);
      while (running.size > 0) await Promise.all(running.values());
      clearTimeout(deadline);
      server.closeAllConnections();
      return { callsCut, isDelivered: await relay.close() };
    },
  };
}
