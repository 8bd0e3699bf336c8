// How soon a published policy stops a real agent, while a thousand other processes follow the same collector.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { init, shutdown, tool } from '@navlog/sdk';
import { FOLLOW_EVERY_MS, type Orders } from '@navlog/sdk/protocol';
import { startBenchCollector } from './support/bench-collector.ts';
import { elapsedMs, median, report } from './support/measure.ts';

const [FOLLOWERS, AGENTS, CHANGES, RULES] = [1000, 20, 20, 100];

const collector = await startBenchCollector();
const token = collector.token('admin');
const policyCache = mkdtempSync(join(tmpdir(), 'navlog-bench-'));

async function post<Answer>(path: string, body: object): Promise<Answer> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const response = await fetch(`${collector.url}/api/v1/${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
  return response.json();
}

/** Each revision refuses a refund by a rule of its own name. */
function publish(agent: string, baseRevision: number): Promise<unknown> {
  const rules = Array.from({ length: RULES }, (_, n) => ({
    id: `r${n}`,
    when: `args.amount > ${1000 + n}`,
    outcome: 'deny',
  }));
  const policy = {
    tools: { refund: { risk: 'write' } },
    rules: [...rules, { id: `after-${baseRevision}`, outcome: 'deny' }],
  };
  return post('managed-policy', { agent, baseRevision, action: 'enforce', source: JSON.stringify(policy) });
}

let isOver = false;
let polls = 0;

async function follow(agent: string): Promise<void> {
  const report = { followerId: randomUUID(), kind: 'sdk', agent, environment: null, trialVersion: null, problem: null };
  let held: Orders | null = null;
  for (await sleep(Math.random() * FOLLOW_EVERY_MS); !isOver; await sleep(FOLLOW_EVERY_MS)) {
    const has: object = { tag: held?.tag ?? null, version: held?.policy?.version ?? null };
    held = (await post<{ orders: Orders | null }>('agent/managed-policy', { ...report, ...has })).orders ?? held;
    polls++;
  }
}

for (let agent = 0; agent < AGENTS; agent++) await publish(`agent-${agent}`, 0);
await init({ agent: 'agent-0', endpoint: collector.url, token, policy: 'managed', policyCache });
const refund = tool('refund', async (_: { amount: number }) => 'paid');
const refusal = (): Promise<string> => refund({ amount: 1 }).catch(({ rule }) => rule);
const followers = Array.from({ length: FOLLOWERS }, (_, n) => follow(`agent-${n % AGENTS}`));

await sleep(4 * FOLLOW_EVERY_MS);
const before = { cpuMs: collector.cpuMs(), polls };
const idleMs = await elapsedMs(() => sleep(20_000));
const cpuMs = collector.cpuMs() - before.cpuMs;
report(`The collector's share of a core, for ${FOLLOWERS} followers`, (100 * cpuMs) / idleMs, '%');
report('  processor time for each question', cpuMs / (polls - before.polls), ' ms');

const times: number[] = [];
for (let revision = 1; revision <= CHANGES; revision++) {
  await sleep(Math.random() * FOLLOW_EVERY_MS);
  const time = await elapsedMs(async () => {
    await publish('agent-0', revision);
    while ((await refusal()) !== `after-${revision}`) await sleep(50);
  });
  times.push(time / 1000);
}
report(`From publishing to the first refusal, median of ${CHANGES}`, median(times), ' s');
report('  the slowest', Math.max(...times), ' s', { max: 5 });

isOver = true;
await Promise.all([...followers, shutdown()]);
await collector.stop();
rmSync(policyCache, { recursive: true });
