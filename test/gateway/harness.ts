import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startModelServer } from '../sdk/support/model-server.ts';
import { startCollector } from '../support/collector.ts';
import { type GatewayOptions, startGateway } from '../support/gateway.ts';

let agents = 0;

export const newAgent = () => `agent-${++agents}`;

/** A real collector and a loopback model for one test file. */
export function useGateways(collectorOptions = () => ({})) {
  const harness = {
    collector: undefined,
    model: undefined,

    /** It stops with its test. Unless it is given an agent's name, it has one to itself. */
    async start({ agent = newAgent(), ...options }: Partial<GatewayOptions> = {}) {
      const { collector, model } = harness;
      const gateway = await startGateway({ upstream: model.url, endpoint: collector.url, agent, ...options });
      onTestFinished(() => gateway.stop());
      return Object.assign(gateway, { agent });
    },

    /** Stops some gateways of one agent, and gives that agent's sessions, oldest first, each as its whole turns. */
    async sessionsAfter(...gateways) {
      await Promise.all(gateways.map((gateway) => gateway.stop()));
      const { collector } = harness;
      await collector.settle();
      const { sessions } = await collector.get('sessions', { agent: gateways[0].agent, limit: 200 });
      const turnsOf = async ({ id }) => {
        const { turns } = await collector.get(`sessions/${encodeURIComponent(id)}`);
        return Promise.all(turns.map(({ traceId }) => collector.get(`turns/${traceId}`)));
      };
      const all = await Promise.all(sessions.map(turnsOf));
      return all.sort(([a], [b]) => a.startedAt.localeCompare(b.startedAt));
    },
  };
  beforeAll(async () => {
    [harness.collector, harness.model] = await Promise.all([
      startCollector(await collectorOptions()),
      startModelServer(),
    ]);
  });
  afterAll(async () => {
    harness.model?.close();
    await harness.collector?.stop();
  });
  return harness;
}
