import { once } from 'node:events';
import { createServer } from 'node:http';
import { flush, init, shutdown, turn } from '@navlog/sdk';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { startCollector } from '../support/collector.ts';

/** A real collector behind a relay that notes what the guard asks of it, and can lose an answer. */
export function useCollector({ keepSdk = false } = {}) {
  const harness = {
    collector: undefined,
    url: '',
    requests: [],
    /** The next answer to a path that ends so is lost on its way back. */
    loseAnswerTo: undefined,
    /** Requests to a path that ends so never get through. */
    dropRequestsTo: undefined,

    guard: (policy, options = {}) =>
      init({ agent: 'support', endpoint: harness.url, globalTracing: false, policy, ...options }),

    /** Runs one turn, and reads it back from the collector. */
    async play(work, details = {}) {
      const session = details.session ?? crypto.randomUUID();
      const result = await turn({ input: 'Refund order A1', user: 'u-7', ...details, session }, async (handle) =>
        work(handle),
      ).catch((error) => error);
      return { result, ...(await harness.read(session)) };
    },

    async read(session) {
      await flush();
      await harness.collector.settle();
      const recorded = (await harness.collector.get(`sessions/${session}`)).turns.at(-1);
      const stepsOf = (kind) => recorded.steps.filter((step) => step.kind === kind);
      return { recorded, verdicts: stepsOf('verdict'), tools: stepsOf('tool'), approvals: stepsOf('approval') };
    },

    /** The next request for approval that the collector has taken. */
    async nextRequest() {
      const find = () =>
        harness.requests.find(({ method, path, seen }) => method === 'PUT' && path.includes('/approvals/') && !seen);
      await expect.poll(find).toBeDefined();
      const request = Object.assign(find(), { seen: true });
      return { id: request.path.split('/').at(-1), ...request.body };
    },

    decide: (id, approved, comment = undefined, approver = 'lin') =>
      harness.collector.post(`approvals/${id}/decision`, {
        decision: approved ? 'approve' : 'reject',
        approver,
        comment,
      }),
  };

  const relay = createServer(async (request, response) => {
    const { method, url: path } = request;
    const bytes = Buffer.concat(await request.toArray());
    if (harness.dropRequestsTo && path.endsWith(harness.dropRequestsTo)) return void response.destroy();
    const isAgents = path.includes('/agent/');
    const body = isAgents && bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    try {
      const headers = { 'content-type': request.headers['content-type'] };
      const answer = await fetch(harness.collector.url + path, {
        method,
        headers,
        body: method === 'GET' ? undefined : bytes,
      });
      const content = Buffer.from(await answer.arrayBuffer());
      if (isAgents) harness.requests.push({ method, path, body, status: answer.status });
      if (harness.loseAnswerTo && path.endsWith(harness.loseAnswerTo)) {
        harness.loseAnswerTo = undefined;
        response.destroy();
      } else response.writeHead(answer.status).end(content);
    } catch {
      response.destroy();
    }
  });

  beforeAll(async () => {
    harness.collector = await startCollector();
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    harness.url = `http://127.0.0.1:${relay.address().port}`;
  });
  afterEach(async () => {
    if (!keepSdk) await shutdown({ timeoutMs: 500 });
    harness.requests.length = 0;
  });
  afterAll(async () => {
    await shutdown();
    relay.close();
    relay.closeAllConnections();
    await harness.collector.stop();
  });
  return harness;
}

/** A loopback address that this test held a moment ago, and where nothing listens now. */
export async function closedEndpoint() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return `http://127.0.0.1:${port}`;
}

export const caught = (promise) => promise.catch((error) => error);
export const summary = (verdicts) =>
  verdicts.map(({ outcome, rule, enforced }) => `${enforced ? '' : 'would '}${outcome} ${rule}`);
