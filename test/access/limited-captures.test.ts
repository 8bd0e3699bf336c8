import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportLines } from '../../packages/collector/src/features/transfer/export-lines.ts';
import { decodeExport } from '../../packages/collector/src/pipeline/otlp/decode.ts';
import { asSent, CASES, oneByOne, openStore } from '../coding-agents/support.ts';
import { capturedRequests } from '../gateway/captured-traces.ts';
import { CAPTURES } from '../support/captures.ts';
import { ROOT } from '../support/collector.ts';

/** A request for each record, in the order in which they ended, so that children come first. */
function spanBySpan(requests) {
  const batches = requests.map(({ signal, encoding, body }) => decodeExport(signal, encoding, body));
  const alone = (signal: string, part: object) => ({
    signal,
    encoding: 'json',
    body: Buffer.from([...exportLines({ traceId: '', spans: [], logs: [], ...part })].join('')),
  });
  const spans = batches
    .flatMap(({ spans }) => spans)
    .sort((a, b) => Number(a.endNs - b.endNs || b.startNs - a.startNs));
  return [
    ...batches.flatMap(({ logs }) => (logs.length > 0 ? alone('logs', { logs }) : [])),
    ...spans.map((span) => alone('traces', { spans: [span] })),
  ];
}

const gatewayCases = readdirSync(join(ROOT, 'test/fixtures/gateway-traces'))
  .filter((name) => !name.includes('.'))
  .map((name) => ({ name: `gateway ${name}`, requests: capturedRequests(name) }));

const PRODUCERS = [
  ...[...CAPTURES, ...gatewayCases].map(({ name, requests }) => ({ name, requests, pieces: spanBySpan(requests) })),
  ...CASES.map(({ name, requests }) => ({ name, requests, pieces: requests.flatMap(oneByOne) })),
];

/** Beside the gateway's turns, these send each model call as a trace of its own, which goes by its service. */
const WITH_CALLS_APART = /^gateway (litellm-apart|otel-openai)/;
/** These name no agent and no service, or their roots never come, so they are taken for the token's own agent's. */
const NEVER_SETTLED = /^(langsmith-traceable|openinference-agents-tripwires|codex-(exec-cut|terminal))$/;

async function replay(requests, reach?, afterEach?) {
  const store = await openStore();
  const outcomes = [];
  for (const request of requests) {
    outcomes.push(...(await store.send({ ...request, reach })));
    await afterEach?.((await store.read()).turns);
  }
  return { turns: (await store.read()).turns, rejections: outcomes.flatMap(({ rejection }) => rejection || []) };
}

describe.each(PRODUCERS)('$name', ({ name, requests, pieces }) => {
  test('loses nothing under a token for its agents, and no part of it ever shows as another’s', async () => {
    for (const sent of [requests, pieces]) {
      const free = await replay(sent);
      const agents = [...new Set(free.turns.map(({ agent }) => agent ?? 'unnamed'))];
      if (WITH_CALLS_APART.test(name)) agents.push('shop');
      const limited = await replay(sent, [{ agents }], (turns) => {
        for (const { agent } of turns) expect([...agents, null]).toContain(agent);
      });
      expect(limited.rejections).toEqual(free.rejections);
      expect(asSent(limited.turns)).toEqual(
        asSent(free.turns.map((turn) => ({ ...turn, agent: turn.agent ?? 'unnamed' }))),
      );
    }
  });

  test('makes no turn of its own agent under another’s token', async () => {
    const { turns, rejections } = await replay(requests, [{ agents: ['other'] }]);
    expect(turns.filter(({ agent }) => agent !== 'other')).toEqual([]);
    if (!NEVER_SETTLED.test(name)) expect(rejections.join()).toContain('the token is limited to agent "other"');
  });
});
