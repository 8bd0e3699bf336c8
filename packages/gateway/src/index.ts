import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { type RelayOptions, startRelay } from '@navlog/sdk/relay';
import { type Forwarding, forward } from './forward.ts';
import { WAY_OUT } from './route-of-request.ts';

/** Longer than a load balancer keeps an idle connection, so that none sends a request into one that is closing. */
const KEEP_ALIVE_MS = 75_000;
const DRAIN_MS = 25_000;

export interface GatewayOptions extends Omit<Forwarding, 'relay'> {
  host: string;
  port: number;
  sdk: Omit<RelayOptions, 'wayOut'>;
}

export interface Gateway {
  url: string;
  /** The collector's address. */
  endpoint: string;
  /** Lets the calls that are under way finish, and sends what was recorded. True when all of it has arrived. */
  stop(): Promise<boolean>;
}

/** Puts the SDK's wire behind a port. Rejects for a bad policy, and never because the collector is down. */
export async function startGateway({ host, port, sdk, ...options }: GatewayOptions): Promise<Gateway> {
  const relay = await startRelay({ ...sdk, wayOut: WAY_OUT });
  const forwarding = { ...options, relay };
  const running = new Set<Promise<void>>();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    const served = forward(forwarding, request, response).finally(() => running.delete(served));
    running.add(served);
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    await relay.close();
    throw error;
  }
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    endpoint: relay.endpoint,
    async stop() {
      server.close();
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      while (running.size > 0) await Promise.all(running);
      clearTimeout(deadline);
      server.closeAllConnections();
      return relay.close();
    },
  };
}
