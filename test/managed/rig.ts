import { rmSync } from 'node:fs';
import { flush, init, shutdown, tool, turn } from '@navlog/sdk';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { scratchDir, startCollector } from '../support/collector.ts';

export const TOOLS = { lookup_order: { risk: 'read' }, read_page: { risk: 'read' }, refund: { risk: 'write' } };
export const policy = (version, more = {}) =>
  JSON.stringify({ version, tools: TOOLS, risk: { write: 'allow' }, ...more }, null, 1);
export const over = (amount, outcome = 'deny') => ({
  rules: [{ id: `over-${amount}`, tool: 'refund', when: `args.amount > ${amount}`, outcome }],
});

/** Makes a change on top of whatever revision is there. */
export async function change(collector, place, request) {
  const { revision } = await collector.get('managed-policy', place);
  return collector.post('managed-policy', { ...place, baseRevision: revision, ...request });
}

let agents = 0;

/** A real collector, and the real SDK following it. Each test has an agent to itself. */
export function useManaged(collectorOptions = {}) {
  const rig = {
    collector: undefined,
    agent: '',
    cache: '',
    ran: [],
    follow: (options = {}) =>
      init({
        agent: rig.agent,
        endpoint: rig.collector.url,
        policy: 'managed',
        policyCache: rig.cache,
        globalTracing: false,
        ...options,
      }),
    change: (request, place = {}) => change(rig.collector, { agent: rig.agent, ...place }, request),
    enforce: (source, place = {}) => rig.change({ action: 'enforce', source }, place),
    pause: (request = {}) => rig.collector.post('pauses', { agent: rig.agent, reason: 'Incident', ...request }),
    lift: ({ id }) => rig.collector.post(`pauses/${id}`, undefined, 'DELETE'),
    running: async () => (await rig.collector.get('running-agents')).agents.filter(({ agent }) => agent === rig.agent),
    /** Waits until the agent's processes say so. */
    has: (state) => expect.poll(async () => (await rig.running())[0]?.followers).toMatchObject([state]),
    refund: tool('refund', async ({ amount }) => void rig.ran.push(amount)),
    /** The rule that refused it, or `ran`. */
    tryRefund: (amount = 80) => ruleOf(rig.refund({ amount })),

    /** Runs one turn, and reads it back. */
    async play(work, details = {}) {
      const session = details.session ?? crypto.randomUUID();
      const result = await turn({ input: 'Refund order A1', user: 'u-7', session, ...details }, async () =>
        work(),
      ).catch((error) => error);
      await flush();
      await rig.collector.settle();
      const recorded = (await rig.collector.get(`sessions/${session}`)).turns.at(-1);
      return { result, recorded, verdicts: recorded.steps.filter(({ kind }) => kind === 'verdict') };
    },
  };
  beforeAll(async () => {
    rig.collector = await startCollector(collectorOptions);
  });
  beforeEach(() => {
    Object.assign(rig, { agent: `agent-${++agents}`, cache: scratchDir(), ran: [] });
  });
  afterEach(async () => {
    await shutdown({ timeoutMs: 500 });
    rmSync(rig.cache, { recursive: true });
  });
  afterAll(() => rig.collector.stop());
  return rig;
}

export const ruleOf = (call) =>
  call.then(
    () => 'ran',
    (error) => error.rule ?? error,
  );

export const said = (verdicts) =>
  verdicts.map(
    ({ outcome, rule, enforced, policyVersion }) => `${enforced ? '' : 'would '}${outcome} ${rule} ${policyVersion}`,
  );
